# METADATA
# description: The claim registry. Each rule is undefined or empty if the registry is invalid.
package mathmod.lib.claims

import data.lib.finding
import data.lib.paths
import data.mathmod.lib.documents
import data.mathmod.lib.project_files

doc := documents.read_valid("claim_registry")

entries := doc.value.claims

# The claims whose type is in `types`, by index.
filter_by_type(types) := {i: claim | some i, claim in entries; claim.type in types}

# The claim types whose value comes from a single cell.
cell_types := {"result", "validation", "sensitivity"}

build_finding(index, field, message) := finding.at(doc, ["claims", index, field], message)

# A finding at the list of claims, for a claim that is missing.
build_registry_finding(message) := finding.at(doc, ["claims"], message)

# The scalar at a JSON Pointer, in the format of table.cell: {value, text}, with `fault` if there is none.
read_pointer(path, pointer) := {"value": null, "text": "", "fault": $"the JSON is invalid: {error.message}"} if {
	error := _read_json(path).error
} else := {"value": value, "text": $"{value}"} if {
	value := json.patch({"root": _read_json(path).value}, [{"op": "copy", "from": $"/root{pointer}", "path": "/at"}]).at
	type_name(value) in {"number", "string", "boolean"}
} else := {"value": null, "text": "", "fault": $"there is no number or string at {text.show(pointer)}"}

_read_json(path) := workspace.read_with(path, {"format": "json", "optional": true})

# The hash that "freeze" records, or null if the file is unreadable. A workbook's bytes include the time at which it was
# saved, so its cells are hashed instead.
hash_for_freeze(path) := digest if {
	table.format(path) == "xlsx"
	digest := table.digest(path)
	digest != null
} else := project_files.hash_file(path)

# The file is unchanged since `frozen_hash` was recorded, which may also be the hash of a workbook's bytes.
is_unchanged(path, frozen_hash) if project_files.hash_file(path) == frozen_hash

is_unchanged(path, frozen_hash) if hash_for_freeze(path) == frozen_hash

is_readable(artifact) if {
	project_files.is_safe_path(artifact)
	paths.is_file(paths.clean(artifact))
}
