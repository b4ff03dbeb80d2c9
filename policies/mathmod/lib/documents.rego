# METADATA
# description: Reads and writes a project's documents by their names in files.yaml.
package mathmod.lib.documents

import data.lib.effect
import data.lib.finding
import data.lib.objects
import data.lib.paths
import data.library.mathmod.files
import data.mathmod.lib.values

file_path(name) := files[name].path

detect_format(file) := {"yaml": "yaml", "json": "json", "md": "markdown"}[array.reverse(split(file, "."))[0]]

# Undefined unless the document parses and matches its schema. The gate that owns the document reports why not.
read_valid(name) := doc if {
	doc := read_optional(name)
	not doc.error
	_schema_violations(name, doc) == []
}

# The parsed document without schema validation, or {path, error}.
read_optional(name) := workspace.read_with(_source_path(name), {"format": _source_format(name), "optional": true})

# Like read_optional, but a read or parse error fails the gate or refuses the command.
read_required(name) := workspace.read_with(_source_path(name), {"format": _source_format(name)})

# The effect that writes `value` to the document `name`.
write_json(name, value) := effect.write_json(file_path(name), value)

is_missing(name) if {
	not input.drafts[name]
	paths.is_missing(file_path(name))
}

schema_findings(name, doc) := {finding.of_violation(doc, violation) | some violation in _schema_violations(name, doc)}

# A finding for each item of the array doc.value[list] whose `field` duplicates that of an earlier item.
duplicate_id_findings(doc, list, field) := {finding.at(doc, [list, i, field], message) |
	ids := [item[field] | some item in doc.value[list]]
	some i in values.duplicate_indexes(ids)
	message := $"the id {text.show(ids[i])} is repeated"
}

# The first error of the document, as {path, line, column, message}. A missing optional document has none.
load_error(name) := read_optional(name).error if {
	not _is_optional_and_missing(name)
} else := min(schema_findings(name, read_optional(name)))

# The load error as one line, for a refusal.
format_load_error(name) := finding.format(load_error(name))

_is_optional_and_missing(name) if {
	files[name].optional
	is_missing(name)
}

_schema_violations(name, doc) := schema.check($"mathmod.{files[name].definition}", _effective_value(name, doc), []) if {
	files[name].definition
	not doc.error
} else := []

# A command can set input.drafts[name] to have a gate check a draft instead of the stored document.
_source_path(name) := object.get(input, ["drafts", name], files[name].path)

# A draft is validated together with the fields that the command would add to it.
_effective_value(name, doc) := objects.merge_shallow(doc.value, fields) if {
	input.drafts[name]
	is_object(doc.value)
	fields := input.draft_fields
} else := doc.value

_source_format(name) := input.draft_format if {
	input.drafts[name]
} else := detect_format(files[name].path)
