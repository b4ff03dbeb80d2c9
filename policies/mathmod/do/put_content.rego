package mathmod.do.put

import data.lib.effect
import data.lib.objects
import data.library.mathmod.files
import data.mathmod.lib.documents
import data.mathmod.lib.paper
import data.mathmod.lib.project_files
import data.mathmod.lib.question_merge
import data.mathmod.lib.values

_format := documents.detect_format(_path)

_read_document(path, format) := workspace.read_with(path, {"format": format, "optional": true})

# An inline value is passed as JSON, and the YAML parser does not accept every JSON escape.
_draft_format := "json" if {
	_format == "yaml"
	_read_document(input.flags.from, "json").value
} else := _format

_draft := _read_document(input.flags.from, _draft_format)

_stored := _read_document(_path, _format)

# Only commands write these fields.
_reserved_keys contains "selection" if _name == "route"

_reserved_keys contains "frozen" if _name == "claim_registry"

_reserved_placeholders[key] := {} if some key in _reserved_keys

_preserved_fields[key] := _stored.value[key] if {
	some key in _reserved_keys
	is_object(_stored.value[key])
}

# Maps each hash field to the path of the file that is hashed.
_hashed_paths := {"paper_sha256": paper.path} if _name == "review_matrix"

_hashed_paths := {
	"registry_sha256": files.constraint_registry.path,
	"contract_sha256": files.result_contract.path,
	"validator_sha256": values.field_or_default(_draft.value, "validator_path", null),
} if {
	_name == "independent_acceptance"
}

_computed_hashes[key] := hash if {
	some key, path in _hashed_paths
	values.field_or_default(_draft.value, key, null) == null
	project_files.is_safe_path(path)
	hash := project_files.hash_file(path)
	hash != null
}

_full_value := object.union_n([object.remove(_draft.value, _reserved_keys), _preserved_fields, _computed_hashes])

_merge := question_merge.merge_draft(_name, _base, _full_value, _question)

_value := objects.merge_shallow(_base, _merge.fields) if _question

_value := _full_value if not _question

# A file that already parses to the new value is copied unchanged, which preserves its comments.
_content := _build_write(markdown) if {
	_format == "markdown"
	markdown := _read_document(input.flags.from, "json").value
	is_string(markdown)
} else := _build_copy(_path) if {
	_question
	_stored.value == _value
} else := _build_copy(input.flags.from) if {
	_read_document(input.flags.from, _format).value == _value
} else := _build_write(document.encode(_value, _format))

_build_copy(source) := {"effect": effect.copy_file(_path, source), "sha256": project_files.hash_file(source)}

_build_write(content) := {"effect": effect.write_text(_path, content), "sha256": crypto.sha256(content)}
