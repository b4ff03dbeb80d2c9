# METADATA
# description: Derives each question's signature and risk from the planning files.
package mathmod.lib.planning

import data.mathmod.lib.documents
import data.mathmod.lib.signature

# The merged signature of each question whose signature is valid.
signatures[question] := signature.merge_defaults(_defaults, overrides) if {
	schema.check("mathmod.#Signature", _defaults, []) == []
	some question, overrides in _signature_file.questions
	schema.check("mathmod.#Signature", overrides, []) == []
}

# The ambiguities without a selected interpretation, by index.
open_ambiguities[i] := ambiguity if {
	some i, ambiguity in documents.read_valid("ambiguity_registry").value.ambiguities
	object.get(ambiguity, "selected", null) == null
}

risks[question] := {"score": score, "band": _risk_band(score, ambiguity)} if {
	some question, sig in signatures
	open_levels := [_levels[entry.risk] | some entry in open_ambiguities; question in entry.questions]
	ambiguity := max(array.concat(open_levels, [_levels[sig.risk.ambiguity]]))
	score := (ambiguity * _levels[sig.risk.consequence]) * _levels[sig.risk.model_uncertainty]
}

_signature_file := documents.read_valid("problem_signature").value

default _defaults := {}

_defaults := _signature_file.defaults if is_object(_signature_file.defaults)

_levels := {"low": 1, "medium": 2, "high": 3, "unknown": 3}

_risk_band(score, ambiguity) := "low" if {
	score <= 3
	ambiguity < 3
} else := "medium" if {
	score <= 9
} else := "high"
