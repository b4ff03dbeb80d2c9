# METADATA
# description: The files that the support ZIP must contain.
package mathmod.lib.support_files

import data.mathmod.lib.contract
import data.mathmod.lib.documents
import data.mathmod.lib.project_files
import data.mathmod.lib.source_tree

ai_notes contains path if {
	some path in project_files.files_under("submission")
	name := lower(text.squeeze(filepath.base(path)))
	regex.match(`^(ai_usage|ai工具使用详情|detailsofaitoolusage)\.(pdf|docx|txt)$`, name)
	workspace.size(path) > 0
}

files := union({source_tree.files, ai_notes, _submission_paths, {documents.file_path("run_manifest")}})

member_name(path) := filepath.base(path) if {
	path == documents.file_path("run_manifest")
} else := path

_submission_paths contains path if {
	some path, artifact in contract.artifacts
	artifact.role == "submission"
}
