package mathmod.do.freeze

import data.lib.refusal as refusals
import data.mathmod.lib.claims
import data.mathmod.lib.contract
import data.mathmod.lib.documents
import data.mathmod.lib.errors
import data.mathmod.lib.event_log
import data.mathmod.lib.project

refusal := refusals.build("UNKNOWN_QUESTION", $"the project has no question {text.show(question)}") if {
	question := input.flags.question
	known := project.questions
	not question in known
} else := result if {
	result := errors.refuse_on_errors("GATE_FAILED", gate.findings(["mathmod/s4"], _question_filter))
} else := refusals.build("GATE_FAILED", $"{min(unreadable)} cannot be read") if {
	unreadable := {path | some path, hash in _hashes; hash == null}
	unreadable != set()
} else := errors.refuse_corrupt_artifact("claim_registry") if {
	not _frozen
}

answer := {"frozen": _frozen}

effects := [
	documents.write_json("claim_registry", object.union(object.remove(_registry, ["frozen"]), answer)),
	event_log.append_event("freeze", _question_filter),
]

_question_filter := object.filter(input.flags, ["question"])

_hashes[path] := claims.hash_for_freeze(path) if {
	some path, artifact in contract.artifacts
	artifact.question == object.get(_question_filter, "question", artifact.question)
}

# The claims are preserved without validation.
_registry := {"claims": []} if {
	documents.is_missing("claim_registry")
} else := registry if {
	registry := documents.read_optional("claim_registry").value
	is_object(registry)
}

_frozen := _hashes if {
	_registry
	_question_filter == {}
} else := object.union(kept, _hashes) if {
	kept := object.get(_registry, "frozen", {})
	is_object(kept)
}
