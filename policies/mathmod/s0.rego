package mathmod.s0

import data.lib.finding
import data.lib.paths
import data.mathmod.lib.documents
import data.mathmod.lib.project_files
import data.mathmod.lib.values

# METADATA
# title: The problem statement is an input
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Add it with "evaluate do mathmod.ingest --type statement".
findings["no-statement"] contains finding.at(_manifest, ["inputs"], `no input has the type "statement"`) if {
	every entry in _manifest.value.inputs {
		entry.type != "statement"
	}
}

# METADATA
# title: Inputs are inside the project
# description: A path is absolute, has a backslash or a ".." segment, or resolves outside the project through a symlink.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Copy the file into input/, and list it by that path.
findings["unsafe-path"] contains finding.at(_manifest, ["inputs", i, "path"], message) if {
	some i, entry in _manifest.value.inputs
	not project_files.is_safe_path(entry.path)
	message := $"{text.show(entry.path)} is not a relative path, with \"/\", that stays inside the project"
}

# METADATA
# title: Each input is listed once
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Run "evaluate do mathmod.ingest" on the file, which removes the duplicate entries.
findings["duplicate-input"] contains finding.at(_manifest, ["inputs", i, "path"], message) if {
	some i in values.duplicate_indexes(_safe_paths)
	message := $"{paths.clean(_manifest.value.inputs[i].path)} is already listed"
}

# METADATA
# title: Every listed input exists
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Restore the file, or remove its entry from the manifest.
findings["input-missing"] contains finding.at(_manifest, ["inputs", i, "path"], $"there is no file {path}") if {
	some i, path in _safe_paths
	not paths.is_file(path)
}

# METADATA
# title: Inputs are unchanged
# description: A file's SHA-256 hash differs from the one in the manifest.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Restore the file. If the contest has replaced it, ask the user to ingest it again.
findings["input-hash"] contains finding.at(_manifest, ["inputs", i, "sha256"], message) if {
	hashes := project_files.hash_files({path | some path in _safe_paths})
	some i, path in _safe_paths
	paths.is_file(path)
	hashes[path] != lower(_manifest.value.inputs[i].sha256)
	message := _format_hash_mismatch(path, hashes[path])
}

# METADATA
# title: Every file under input/ is listed
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Add it with "evaluate do mathmod.ingest", or move it out of input/.
findings["unlisted-input"] contains finding.in_file(path, $"{path} is not in {_manifest.path}") if {
	entries := _manifest.value.inputs

	# An entry with an unsafe path to the file is reported by unsafe-path.
	listed := {paths.clean(replace(entry.path, `\`, "/")) | some entry in entries}
	some entry_path in project_files.files_under("input")
	some path in (_expand_directory(entry_path) - listed)
}

_manifest := documents.read_valid("input_manifest")

_safe_paths[i] := paths.clean(entry.path) if {
	some i, entry in _manifest.value.inputs
	project_files.is_safe_path(entry.path)
}

_format_hash_mismatch(path, null) := $"{path} cannot be read"

_format_hash_mismatch(path, hash) := $"{path} has changed since it was listed: its hash is now {hash}" if hash != null

# A symlink to a directory cannot be an input, but the files in that directory can.
_expand_directory(path) := project_files.files_under(path) if {
	paths.is_directory(path)
} else := {path}
