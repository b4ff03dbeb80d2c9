# METADATA
# description: The files whose hashes a release records.
package mathmod.lib.tracked_files

import data.lib.paths
import data.mathmod.lib.documents
import data.mathmod.lib.project_files
import data.mathmod.lib.support_zip

# The hashes by path. That of an unreadable file is null.
hashes := project_files.hash_files(files)

files contains path if {
	some path in _candidates
	paths.is_file(path)
}

_candidates contains path if {
	some directory in ["input", "src", "results", "release", "submission"]
	some path in project_files.files_under(directory)
}

_candidates contains entry.path if {
	some entry in workspace.inventory(".mathmod", array.concat(project_files.ignored_globs, _untracked_globs))
}

_candidates contains paths.clean(path) if {
	some path in _referenced_paths
	project_files.is_safe_path(path)
}

_untracked_globs := ["work", "events.jsonl", filepath.base(documents.file_path("release_manifest"))]

_referenced_paths contains path if some path in [documents.file_path("project"), support_zip.path]

_referenced_paths contains entry.path if some entry in documents.read_optional("input_manifest").value.inputs

_referenced_paths contains artifact.path if some artifact in documents.read_optional("result_contract").value.artifacts

_referenced_paths contains documents.read_optional("independent_acceptance").value.validator_path
