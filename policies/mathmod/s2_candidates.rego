package mathmod.s2

import data.lib.finding
import data.library.mathmod.method_routing
import data.mathmod.lib.documents
import data.mathmod.lib.planning
import data.mathmod.lib.routes
import data.mathmod.lib.routing
import data.mathmod.lib.selections
import data.mathmod.lib.signature
import data.mathmod.lib.values

# METADATA
# title: A formal candidate has all six assessment fields
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Describe its fit, data_support, validation, cost, risk and fallback.
findings["candidate-field"] contains _build_candidate_finding(candidate, [field], $"gives no {field}") if {
	some candidate in _candidates
	some field in ["fit", "data_support", "validation", "cost", "risk", "fallback"]
	not values.is_text(object.get(candidate.value, field, null))
}

# METADATA
# title: A formal candidate names its method
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Use a method from the library, or "custom:NAME" with a knowledge_gap that describes what the library lacks.
findings["method-unknown"] contains _build_candidate_finding(
	candidate,
	["method_id"],
	_method_error(candidate.value),
) if {
	some candidate in _candidates
}

# METADATA
# title: A candidate names one method
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Keep only method_id.
findings["method-conflict"] contains _build_candidate_finding(candidate, ["method"], message) if {
	some candidate in _candidates
	legacy_method := candidate.value.method
	not legacy_method in {null, routes.method_id(candidate.value)}
	message := $"has the method {text.show(legacy_method)}, but the method_id {text.show(candidate.value.method_id)}"
}

# METADATA
# title: Evidence is a list of distinct ids
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: List each id once, as a string.
findings["evidence-format"] contains _build_candidate_finding(
	candidate,
	[field],
	$"has {field} that are not a list of distinct ids",
) if {
	some candidate in _candidates
	some field in ["routing_evidence_ids", "probe_evidence_ids"]
	not _evidence_ids(candidate.value, field)
}

# METADATA
# title: A formal candidate cites routing evidence
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Cite facts or evidence_ids from "evaluate ask mathmod.route".
findings["routing-evidence-empty"] contains _build_candidate_finding(
	candidate,
	["routing_evidence_ids"],
	"cites no routing evidence",
) if {
	some candidate in _candidates
	_evidence_ids(candidate.value, "routing_evidence_ids") == []
}

# METADATA
# title: A route's signature has enough known dimensions
# description: The objective is unknown, or three of the six dimensions are.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Determine the unknown dimensions, and add them to the problem signature.
findings["signature-unknown"] contains finding.in_file(route.path, message) if {
	some question, route in _routes
	_is_signature_valid
	not _signatures[question]
	message := $"the signature of {question} says too little to route by"
}

# METADATA
# title: The current signature supports the routing evidence
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Cite only facts, or the method's own evidence_ids, from "evaluate ask mathmod.route".
findings["routing-evidence-unfounded"] contains _build_candidate_finding(
	candidate,
	["routing_evidence_ids", i],
	message,
) if {
	some candidate in _candidates
	supported := _supported_evidence_ids(routes.method_id(candidate.value), _signatures[candidate.question])
	some i, id in _evidence_ids(candidate.value, "routing_evidence_ids")
	not id in supported
	message := $"cites {text.show(id)}, which the signature of {candidate.question} does not give for its method"
}

# METADATA
# title: A cited probe exists
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Record the probe in probes.json, or do not cite it.
findings["probe-unknown"] contains _build_candidate_finding(candidate, ["probe_evidence_ids", i], message) if {
	some candidate in _candidates
	some i, id in _evidence_ids(candidate.value, "probe_evidence_ids")
	not _probe_questions[id]
	message := $"cites the unknown probe {text.show(id)}"
}

# METADATA
# title: A cited probe belongs to the same question
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Cite a probe of this question.
findings["probe-foreign"] contains _build_candidate_finding(candidate, ["probe_evidence_ids", i], message) if {
	some candidate in _candidates
	some i, id in _evidence_ids(candidate.value, "probe_evidence_ids")
	_probe_questions[id] != candidate.question
	message := $"cites {text.show(id)}, a probe of {_probe_questions[id]}"
}

# METADATA
# title: A frozen route cites the number of probes that its risk band requires
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Run more probes, and cite them in probe_evidence_ids.
findings["probe-count"] contains finding.at(route, ["candidates"], message) if {
	_mode != "draft"
	some question, route in _routes
	cited := {id |
		some candidate in _formal_candidates[question]
		some id in _evidence_ids(candidate, "probe_evidence_ids")
		_probe_questions[id] == question
	}
	count(cited) < _requirements[question].min_probes
	message := $"the candidates cite {count(cited)} probes of {question}, and need {_requirements[question].min_probes}"
}

_candidates := [{"question": question, "route": _routes[question], "index": i, "value": value} |
	some question, formal in _formal_candidates
	some i, value in formal
]

_build_candidate_finding(candidate, pointer, error) := finding.at(candidate.route, full_pointer, message) if {
	full_pointer := array.concat(["candidates", candidate.index], pointer)
	message := $"the candidate {text.show(candidate.value.id)} {error}"
}

_method_error(candidate) := "names no method" if {
	not values.is_text(routes.method_id(candidate))
} else := $"has the unknown method {text.show(method)}" if {
	method := routes.method_id(candidate)
	not method_routing.methods[method]
	not regex.match(`^custom:\s*\S`, method)
} else := "has a custom method, and no knowledge_gap" if {
	startswith(routes.method_id(candidate), "custom:")
	not values.is_text(object.get(candidate, "knowledge_gap", null))
}

# Undefined unless the field is an array of distinct, non-blank strings.
_evidence_ids(candidate, field) := ids if {
	ids := object.get(candidate, field, [])
	is_array(ids)
	count({id | some id in ids; values.is_text(id)}) == count(ids)
}

_is_signature_valid if documents.read_valid("problem_signature")

_signatures[question] := sig if {
	some question in _questions
	sig := planning.signatures[question]
	not signature.is_probe_required(sig)
}

_supported_evidence_ids(method, sig) := signature.fact_ids(sig) | {entry.id |
	some part in ["positive", "hints"]
	some entry in routing.matching_entries(method_routing.methods[method], part, sig)
}

_probe_questions := {probe.id: probe.question | some probe in selections.probes}
