package mathmod.s5

import data.lib.paths
import data.mathmod.lib.claims
import data.mathmod.lib.documents
import data.mathmod.lib.project
import data.mathmod.lib.runs

# METADATA
# title: No claim cites a probe
# description: A probe is a cheap experiment for choosing a route, and its numbers are not results.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Compute the number with "evaluate do mathmod.compute", and cite that run.
findings["probe-as-claim"] contains claims.build_finding(i, field, message) if {
	some [i, field, id] in _references
	id in _probe_ids
	message := $"{_format_claim(i)} rests on the probe {text.show(id)}"
}

# METADATA
# title: A claim cites the run that produced its artifact
# description: The run was not successful, does not cover the claim's question, or does not output its artifact.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Cite the run that wrote the artifact for this question.
findings["claim-run"] contains claims.build_finding(
	i,
	"run_id",
	$"{_format_claim(i)} cites the run {text.show(id)}, which {error}",
) if {
	runs.doc
	some [i, "run_id", id] in _references
	not id in _probe_ids
	error := _run_error(claims.entries[i])
}

# METADATA
# scope: document
# title: A claim's references resolve
# description: >-
#   Its "question", "source", "assumption" or an item of "from" does not resolve, or derivations form a cycle.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Correct the reference, or register its target.
findings["claim-reference"] contains claims.build_finding(i, "question", message) if {
	some i, claim in claims.entries
	_is_unknown_question(claim.question)
	message := $"{_format_claim(i)} is for {text.show(claim.question)}, which is no question of this project"
}

findings["claim-reference"] contains claims.build_finding(i, field, message) if {
	some [i, field, id] in _references
	not id in _probe_ids
	reason := _unresolved_reason(field, id)
	message := $"{_format_claim(i)} cites {text.show(id)}, which is {reason}"
}

findings["claim-reference"] contains claims.build_finding(i, "assumption", message) if {
	_assumptions
	some i, claim in claims.filter_by_type({"sensitivity"})
	is_string(claim.assumption)
	not claim.assumption in _assumption_ids
	message := $"{_format_claim(i)} varies {text.show(claim.assumption)}, which is no assumption"
}

# A cycle is reported once, at the claim with the smallest id.
findings["claim-reference"] contains claims.build_finding(
	i,
	"from",
	$"{_format_claim(i)} is derived from itself{through}",
) if {
	some i, claim in claims.filter_by_type({"derivation"})
	claim.id in _ancestors[claim.id]
	cycle := {id | some id in _ancestors[claim.id]; claim.id in _ancestors[id]}
	claim.id == min(cycle)
	through := concat("", [$", through {concat(", ", others)}" | others := cycle - {claim.id}; others != set()])
}

_references contains [i, "run_id", claim.run_id] if {
	some i, claim in claims.filter_by_type(claims.cell_types | {"table", "figure"})
}

_references contains [i, "source", claim.source] if some i, claim in claims.filter_by_type({"given"})

_references contains [i, "from", id] if {
	some i, claim in claims.filter_by_type({"derivation"})
	some id in claim.from
}

_run_error(claim) := "is no successful run" if {
	not runs.successful[claim.run_id]
} else := $"does not cover {claim.question}" if {
	not _is_unknown_question(claim.question)
	not claim.question in runs.successful[claim.run_id].questions
} else := $"does not output {text.show(claim.artifact)}" if {
	not paths.clean(claim.artifact) in {paths.clean(path) | some path, _ in runs.successful[claim.run_id].outputs}
}

_is_unknown_question(question) if {
	known := project.questions
	not question in known
}

_unresolved_reason("from", id) := "no claim" if not id in _claim_ids

_unresolved_reason("source", id) := "neither a listed input nor an assumption" if {
	[assumptions, inputs] := [_assumption_ids, _input_paths]
	not id in assumptions
	not paths.clean(id) in inputs
}

_claim_ids contains claim.id if some claim in claims.entries

_assumption_ids := {assumption.id | some assumption in _assumptions} if _assumptions

_input_paths := {paths.clean(entry.path) | some entry in project.inputs} if project.inputs

_probe_ids contains probe.id if some probe in documents.read_valid("probes").value.probes

_parents[claim.id] contains id if {
	some claim in claims.filter_by_type({"derivation"})
	some id in claim.from
	not id in _probe_ids
}

_ancestors[id] := graph.reachable(_parents, parents) if some id, parents in _parents

_format_claim(index) := $"the claim {text.show(claims.entries[index].id)}"
