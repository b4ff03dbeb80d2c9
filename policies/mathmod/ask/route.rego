package mathmod.ask.route

import data.lib.refusal as refusals
import data.library.mathmod.method_routing
import data.mathmod.lib.routing
import data.mathmod.lib.signature

refusal := _build_refusal("SIGNATURE_INVALID", _signature_errors) if {
	_signature_errors != []
} else := refusals.build("UNKNOWN_QUESTION", $"{signature.file} has no question {formatted}; it has {known}") if {
	not _question_signature
	formatted := text.show(input.flags.question)
	known := concat(", ", sort(object.keys(_source.value.questions)))
} else := _build_refusal("ROUTING_INVALID", _routing_errors) if {
	_routing_errors != []
}

answer := {
	"needs_signature_probe": signature.is_probe_required(_sig),
	"unknown": signature.unknown_dimensions(_sig),
	"methods": _methods,
	"families": [method.family | some i, method in _methods; _is_first_of_family(i)],
	"knowledge_gap": _has_knowledge_gap,
	"facts": signature.fact_ids(_sig),
}

_source := _read_document(object.get(input.flags, "signature", signature.file))

_question_signature := _source.value if input.flags.signature

_question_signature := _source.value.questions[input.flags.question]

default _defaults := {}

_defaults := _source.value.defaults if is_object(_source.value.defaults)

_sig := signature.merge_defaults(_defaults, _question_signature)

_custom_routing := _read_document(input.flags.routing)

_table := _custom_routing.value if input.flags.routing

_table := method_routing if not input.flags.routing

default _methods := []

_methods := array.slice(routing.rank_methods(_table, _sig), 0, input.flags.limit) if {
	not signature.is_probe_required(_sig)
}

_is_first_of_family(i) if {
	every earlier in array.slice(_methods, 0, i) {
		earlier.family != _methods[i].family
	}
}

default _has_knowledge_gap := false

_has_knowledge_gap if {
	not signature.is_probe_required(_sig)
	_methods == []
}

_read_document(path) := workspace.read_with(path, {"optional": true}) if {
	endswith(lower(path), ".json")
} else := workspace.read_with(path, {"format": "yaml", "optional": true})

# Errors in the signatures of other questions are ignored.
_signature_errors := _document_errors(_source, "mathmod.#Signature", []) if {
	input.flags.signature
} else := errors if {
	errors := _document_errors(_source, "mathmod.#SignatureFile", [])
	errors != []
} else := _document_errors(_source, "mathmod.#Signature", ["questions", input.flags.question])

_routing_errors := errors if {
	errors := _document_errors(_custom_routing, "mathmod.#Routing", [])
	errors != []
} else := [_add_location(_custom_routing, error) | some error in routing.table_errors(_custom_routing.value, _sig)]

_document_errors(doc, definition, pointer) := [doc.error] if {
	doc.error
} else := [_add_location(doc, violation) | some violation in schema.check(definition, doc.value, pointer)]

_add_location(doc, error) := object.union(error, document.place(doc, error.pointer))

_build_refusal(code, errors) := refusals.build(code, concat("; ", messages)) if {
	messages := [$"{error.path}:{error.line}:{error.column}: {error.message}" | some error in errors]
}
