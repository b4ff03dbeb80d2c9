package mathmod.do.ingest

import data.lib.paths
import data.lib.refusal as refusals
import data.mathmod.lib.documents
import data.mathmod.lib.errors
import data.mathmod.lib.event_log
import data.mathmod.lib.inputs
import data.mathmod.lib.project_files
import data.mathmod.lib.values

refusal := refusals.build("UNSAFE_PATH", message) if {
	not project_files.is_safe_path(input.flags.path)
	message := $"{_quoted_path} must be a relative path, with \"/\", that stays inside the project, such as input/data.csv"
} else := refusals.build("INPUT_MISSING", $"{_quoted_path} is a folder; ingest each of its files") if {
	paths.is_directory(_path)
} else := refusals.build("INPUT_MISSING", $"the project has no readable file {_quoted_path}") if {
	answer.sha256 == null
} else := refusals.build("UNSAFE_PATH", $"the name {_quoted_path} is not UTF-8; rename the file") if {
	json.unmarshal(json.canonical(_path)) != _path
} else := refusals.build("SOURCE_REQUIRED", "--source must say where the file came from") if {
	not values.is_text(input.flags.source)
} else := errors.refuse_corrupt_artifact("input_manifest") if {
	not _manifest
} else := inputs.refuse_replacement(_inputs) if {
	# On the command line, the guard leaves a re-ingestion to the user. It does not see an MCP call.
	input.confined
}

answer := {
	"path": _path,
	"sha256": project_files.hash_file(_path),
	"type": input.flags.type,
	"source": input.flags.source,
}

effects := [
	documents.write_json("input_manifest", object.union(_manifest, {"inputs": _inputs})),
	event_log.append_event("ingest", {"path": _path}),
]

_path := paths.clean(input.flags.path)

_quoted_path := text.show(input.flags.path)

_manifest := {"inputs": []} if {
	documents.is_missing("input_manifest")
} else := documents.read_valid("input_manifest").value

_existing_indexes contains i if {
	some i, entry in _manifest.inputs
	paths.clean(entry.path) == _path
}

# The new entry replaces the file's first entry, or is appended. Its other entries are removed.
_inputs := array.flatten([
	array.slice(_manifest.inputs, 0, index),
	[answer],
	[entry | some i, entry in _manifest.inputs; i > index; not i in _existing_indexes],
]) if {
	index := min(_existing_indexes | {count(_manifest.inputs)})
}
