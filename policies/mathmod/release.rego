# METADATA
# description: The project matches the release manifest that "finalize" wrote.
package mathmod.release

import data.lib.finding
import data.mathmod.lib.documents
import data.mathmod.lib.project_files
import data.mathmod.lib.stages
import data.mathmod.lib.tracked_files

# METADATA
# title: The release manifest exists
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Run "evaluate do mathmod.finalize".
findings["manifest-missing"] contains finding.in_file(path, "the project has not been finalized") if {
	documents.is_missing("release_manifest")
	path := documents.file_path("release_manifest")
}

# METADATA
# scope: document
# title: The release manifest is well formed
# description: The manifest is malformed, has an unsafe path, or does not record PASS for all ten stages.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Run "evaluate do mathmod.finalize". Nothing else may write this file.
findings["manifest-invalid"] contains finding.at_place(error, error.message) if {
	not documents.is_missing("release_manifest")
	error := documents.load_error("release_manifest")
}

findings["manifest-invalid"] contains finding.at(_doc, pointer, $"{text.show(path)} is no safe path") if {
	listed := {["files", path]: path | some path, _ in _doc.value.files}
	some pointer, path in object.union(listed, {["support_zip"]: _doc.value.support_zip})
	not project_files.is_safe_path(path)
}

findings["manifest-invalid"] contains finding.at(_doc, ["gates"], $"no PASS for {concat(", ", failed_stages)}") if {
	statuses := _doc.value.gates
	failed_stages := [stage | some stage in stages.names; not statuses[stage] == "PASS"]
	failed_stages != []
}

# METADATA
# title: The manifest matches the latest audit
# description: >-
#   Its generation or epoch differs from that of the state, the report or a gate's receipt; one of those files is
#   missing; a receipt is not PASS; or the state is not VALIDATED.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Run "evaluate do mathmod.finalize".
findings["generation-mismatch"] contains finding.at(_doc, ["generation"], message) if {
	_doc
	mismatches := [mismatch | some [path, status] in _audit_records; mismatch := _record_mismatch(path, status)]
	extra := [$"{count(mismatches) - 1} more records disagree" | count(mismatches) > 1]
	message := concat("; ", array.concat([mismatches[0]], extra))
}

# METADATA
# title: The released files are unchanged
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Restore the file, or run "evaluate do mathmod.finalize" again. Check out with line-ending conversion off.
findings["file-changed"] contains finding.in_file(path, $"{path} is absent, or not as it was released") if {
	safe_paths := {path | some path, _ in _doc.value.files; project_files.is_safe_path(path)}
	some path, hash in project_files.hash_files(safe_paths)
	hash != _doc.value.files[path]
}

# METADATA
# title: No file has been added since the release
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Remove the file, or run "evaluate do mathmod.finalize" again.
findings["file-unlisted"] contains finding.in_file(path, $"{path} is not in the release manifest") if {
	listed := object.keys(_doc.value.files)
	some path in (tracked_files.files - listed)
}

_doc := documents.read_valid("release_manifest")

# The audit's records, each as [path, required status].
_audit_records := array.concat(
	[[documents.file_path("state"), "VALIDATED"], [stages.report_path, null]],
	[[stages.receipt_path(stage), "PASS"] | some stage in stages.names],
)

_record_mismatch(path, status) := $"{path}: {record.error.message}" if {
	record := _read_record(path)
	record.error
} else := $"{path} holds no object" if {
	not is_object(_read_record(path).value)
} else := $"{path} has the {keys[0]} {text.show(actual)}, and the manifest {_doc.value[keys[0]]}" if {
	record := _read_record(path).value
	keys := [key | some key in ["generation", "validity_epoch"]; object.get(record, key, 0) != _doc.value[key]]
	actual := object.get(record, keys[0], 0)
} else := $"{path} has the status {text.show(actual)}, where it must be {status}" if {
	status != null
	actual := object.get(_read_record(path).value, "status", null)
	actual != status
}

_read_record(path) := workspace.read_with(path, {"optional": true})
