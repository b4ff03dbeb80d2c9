# Each task's outputs: a `document` of files.yaml, or a `path`. `of` limits a row to the tasks of the first or the
# closing question. `by` is the action that writes it, which for a document is put unless stated. `shared` documents
# are put one question at a time. `check` is a gate, or the name of a command.
anchor:
  - {document: problem_card, shared: true, check: s1}
  - {document: constraint_registry, shared: true, check: s1}
  - {document: question_graph, shared: true, check: s1}
  - {document: problem_signature, shared: true, check: s1}
  - {document: ambiguity_registry, shared: true, check: s1}
  - {document: assumption_ledger, shared: true, check: s1}
  - {document: external_anchor, of: first, check: s1}
  - {document: data_card, of: first, optional: true, by: data-card, check: s1}
  - {document: input_manifest, of: first, optional: true, check: s0}
  - {document: contest_rules, of: first, optional: true, check: s0}
strategy:
  - {document: route, check: validate-route}
diagnostic_probe:
  - {document: probes, shared: true, check: validate-route}
reconsider:
  - {document: route, check: validate-route}
compute:
  - {document: result_contract, shared: true, check: freeze}
  - {path: src/, check: s3}
  - {path: results/, schema: run-spec, by: compute, check: s3}
  - {document: claim_registry, shared: true, check: s5}
write:
  - {document: claim_registry, shared: true, check: s5}
  - {path: .mathmod/work/paper.md, by: draft, check: s6}
  - {document: claim_registry, of: closing, by: freeze, check: s5}
  - {path: release/paper.docx, of: closing, by: build-paper, check: s6}
  - {path: release/paper.pdf, of: closing, check: s8}
  - {path: submission/ai_usage.txt, in_contest: {CUMCM: submission/AI工具使用详情.pdf}, of: closing, check: s9}
attack:
  - {document: review_matrix, shared: true, check: s7}
  - {document: deferred, shared: true, optional: true, check: s7}
accept:
  - {path: acceptance/validator.py, check: s9}
  - {document: independent_acceptance, of: closing, check: s9}
  - {path: submission/support.zip, of: closing, by: package, check: s9}
