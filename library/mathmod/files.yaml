# The documents of a project. `gate` is the gate that validates a document's schema, and `needed_by` lists the later
# gates that require it. `schema` is its name for `evaluate schema`.
project:
  {path: project.yaml, gate: s0, definition: "#Project", schema: project, needed_by: [s1, s2, s3, s4, s5, s6, s7, s8, s9]}
input_manifest:
  {path: .mathmod/input_manifest.json, gate: s0, definition: "#InputManifest", schema: input-manifest, needed_by: [s1, s5]}
contest_rules:
  {path: .mathmod/contest_rules.yaml, gate: s0, definition: "#ContestRules", schema: contest-rules, optional: true, needed_by: [s1]}
problem_card:
  {path: .mathmod/problem_card.yaml, gate: s1, definition: "#ProblemCard", schema: problem-card, needed_by: [s5]}
data_card:
  {path: .mathmod/data_card.json, gate: s1, definition: "#DataCard", schema: data-card}
constraint_registry:
  {path: .mathmod/constraint_registry.yaml, gate: s1, definition: "#ConstraintRegistry", schema: constraint-registry, needed_by: [s9]}
external_anchor:
  {path: .mathmod/external_anchor.md, gate: s1}
question_graph:
  {path: .mathmod/question_graph.yaml, gate: s1, definition: "#QuestionGraph", schema: question-graph, needed_by: [s2]}
problem_signature:
  {path: .mathmod/problem_signature.yaml, gate: s1, definition: "#SignatureOutline", schema: problem-signature, needed_by: [s2]}
ambiguity_registry:
  {path: .mathmod/ambiguity_registry.yaml, gate: s1, definition: "#AmbiguityRegistry", schema: ambiguity-registry, needed_by: [s2]}
assumption_ledger:
  {path: .mathmod/assumption_ledger.yaml, gate: s1, definition: "#AssumptionLedger", schema: assumption-ledger, needed_by: [s2, s5]}
state:
  {path: .mathmod/state.json, gate: s2, definition: "#State", optional: true, needed_by: [s3]}
probes: # S2 reports its schema violations as route-schema
  {path: .mathmod/probes.json, definition: "#Probes", schema: probes, optional: true, needed_by: [s5]}
run_manifest:
  {path: .mathmod/run_manifest.json, gate: s3, definition: "#RunManifest", needed_by: [s5, s9]}
result_contract:
  {path: .mathmod/result_contract.yaml, gate: s4, definition: "#ContractOutline", schema: result-contract, needed_by: [s5, s9]}
claim_registry:
  {path: .mathmod/claim_registry.json, gate: s5, definition: "#ClaimRegistry", schema: claim-registry, needed_by: [s7]}
review_matrix:
  {path: .mathmod/review_matrix.json, gate: s7, definition: "#ReviewMatrix", schema: review-matrix}
deferred:
  {path: .mathmod/deferred.json, gate: s7, definition: "#Deferred", schema: deferred, optional: true}
independent_acceptance:
  {path: .mathmod/independent_acceptance.json, gate: s9, definition: "#Acceptance", schema: independent-acceptance}
execution_plan:
  {path: .mathmod/execution_plan.json, definition: "#Plan", needed_by: [s7]}
execution_state:
  {path: .mathmod/execution_state.json, definition: "#ExecutionState"}
restart_plan:
  {path: .mathmod/restart_plan.json, definition: "#RestartPlan", optional: true}
reviews:
  {path: .mathmod/reviews.json, gate: s2, definition: "#Reviews", optional: true}
work_requests:
  {path: .mathmod/work_requests.json, gate: s2, definition: "#WorkRequests", optional: true}
release_manifest:
  {path: .mathmod/release_manifest.json, definition: "#ReleaseManifest"}
