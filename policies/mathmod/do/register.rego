# METADATA
# description: Adds or replaces one claim, or refreshes all claims, with the values that the result files contain.
package mathmod.do.register

import data.lib.objects
import data.lib.paths
import data.lib.refusal as refusals
import data.mathmod.lib.claims
import data.mathmod.lib.contract
import data.mathmod.lib.documents
import data.mathmod.lib.errors
import data.mathmod.lib.event_log
import data.mathmod.lib.project
import data.mathmod.lib.project_files
import data.mathmod.lib.runs

refusal := result if {
	result := project.refusal
} else := errors.refuse_corrupt_artifact("claim_registry") if {
	not _registry
} else := result if {
	result := project.refuse_unknown_question(input.flags.question)
} else := refusals.build("CLAIM_INVALID", concat("; ", _errors)) if {
	_errors != set()
}

answer := {"updated": {claim.id: object.get(claim, "value", null) | some claim in _changed_claims}} if {
	input.flags.refresh
} else := object.filter(_claims[_target_indexes[0]], ["id", "question", "type", "value"])

effects := [
	project_files.enable_backup(documents.write_json("claim_registry", _new_registry)),
	event_log.append_event("register", {"ids": [claim.id | some claim in _changed_claims]}),
]

_new_registry := objects.merge_shallow(_registry, {"claims": _claims})

_registry := {"claims": []} if {
	documents.is_missing("claim_registry")
} else := claims.doc.value

_requested := object.union_n([
	{"type": _inferred_type},
	{"from": input.flags.from | input.flags.from != []},
	object.filter(_artifact, ["question"]),
	object.filter(input.flags, [
		"id", "question", "type", "text", "cell", "pointer", "range", "assumption", "source", "formula",
	]),
	{"artifact": path | path := contract.path_key(input.flags.artifact)},
	{"value": _parse_value(value) | value := input.flags.value},
])

default _inferred_type := "result"

_inferred_type := "derivation" if {
	input.flags.from != []
} else := "given" if {
	input.flags.source
} else := "table" if {
	input.flags.range
} else := "figure" if {
	_artifact.role == "figure"
}

default _artifact := {}

_artifact := contract.artifacts[contract.path_key(input.flags.artifact)]

_parse_value(source) := json.unmarshal(source) if {
	regex.match(`^-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?$`, source)
} else := source

# The claims before their values are read. A replaced claim keeps its index.
_drafts := _registry.claims if {
	input.flags.refresh
} else := json.patch(_registry.claims, [{"op": "replace", "path": [index], "value": _requested}]) if {
	index := [i | some i, claim in _registry.claims; claim.id == _requested.id][0]
} else := array.concat(_registry.claims, [_requested])

_target_indexes := [i | some i, claim in _drafts; claim.id == object.get(input.flags, "id", claim.id)]

_claims := [object.union(claim, object.get(_read_fields, i, {})) | some i, claim in _drafts]

_changed_claims := [claim | some claim in _claims; not claim in _registry.claims]

_read_fields[i] := object.union(
	{"run_id": min(ids) | ids := _producer_ids(_drafts[i].artifact); ids != set()},
	{"value": value | value := _cells[i].value},
) if {
	some i in _target_indexes
}

_producer_ids(path) := {id | some id, receipt in runs.successful; receipt.outputs[paths.clean(path)]}

_cells[i] := _read_cell(paths.clean(claim.artifact), claim) if {
	some i in _target_indexes
	claim := _drafts[i]
	claim.type in claims.cell_types
	claims.is_readable(claim.artifact)
}

_read_cell(path, claim) := claims.read_pointer(path, claim.pointer) if {
	claim.pointer
} else := table.cell(path, claim.cell)

_errors := _source_errors if {
	_source_errors != set()
} else := {$"{field}: {violation.message}" |
	some i in _target_indexes
	some violation in schema.check("mathmod.#Claim", _claims[i], [])
	field := concat(".", array.concat([_drafts[i].id], violation.pointer))
}

_source_errors contains $"{claim.id}: {error}" if {
	some i in _target_indexes
	claim := _drafts[i]
	error := _find_source_error(claim, object.get(_cells, i, {}))
}

_source_errors contains "--value is only for a given or a derivation; a result is read from its artifact" if {
	input.flags.value
	not _requested.type in {"given", "derivation"}
}

_source_errors contains "pass only one of --cell, --pointer and --range" if {
	count(object.filter(input.flags, ["cell", "pointer", "range"])) > 1
}

_find_source_error(claim, cell) := $"{path} is not a file of the project" if {
	path := claim.artifact
	not claim.type in {"given", "derivation"}
	not claims.is_readable(path)
} else := $"no successful run has the output {path}" if {
	path := claim.artifact
	not claim.type in {"given", "derivation"}
	_producer_ids(path) == set()
} else := fault if {
	fault := cell.fault
} else := $"{claim.cell} of {claim.artifact} is blank" if {
	cell.value == null
} else := fault if {
	claim.type == "table"
	is_string(claim.range)
	fault := table.numbers(paths.clean(claim.artifact), claim.range).fault
}
