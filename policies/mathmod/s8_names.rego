package mathmod.s8

import data.lib.finding
import data.lib.paths
import data.mathmod.lib.file_names
import data.mathmod.lib.paper
import data.mathmod.lib.paper_pdf
import data.mathmod.lib.project_files

# METADATA
# title: No visible name contains a version
# description: A file or directory outside input/ and hidden directories is named like plan_v2.py, final_final or 最终版.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Keep one version under a plain name, and move the others to .mathmod/work/.
findings["version-name"] contains finding.in_file(path, $"the name {text.show(name)} shows a version") if {
	some path, name in _visible
	file_names.has_version_marker(name)
}

# METADATA
# title: No change log is visible
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Move it to .mathmod/work/.
findings["changelog-visible"] contains finding.in_file(path, $"{text.show(name)} is a change log") if {
	some path, name in _visible
	file_names.is_changelog(name)
}

# METADATA
# title: No Markdown draft is visible
# description: A .md file is in release/ or submission/, or is named like a paper outside input/ and hidden directories.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Move it to .mathmod/work/.
findings["markdown-visible"] contains finding.in_file(path, $"{path} is a Markdown draft in view") if {
	some path, _ in _visible
	regex.match(`(?s)(^(release|submission)/.*|(^|/)((?i:paper)|论文)[^/]*)\.(?i:md)$`, path)
	not paths.is_directory(path)
}

# METADATA
# title: There is one paper
# description: The directory release/ contains another .docx, .doc or .pdf file.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Leave only paper.docx and paper.pdf in release/.
findings["extra-paper"] contains finding.in_file(path, $"{path} is neither {paper.docx_path} nor {paper_pdf.path}") if {
	some path in (project_files.files_under("release") - {paper.docx_path, paper_pdf.path})
	regex.match(`(?i)\.(docx?|pdf)$`, path)
}

# workspace.find skips virtual environments, whose file names the team does not control.
_visible[entry.path] := filepath.base(entry.path) if {
	some entry in workspace.find(".", "**")
	not regex.match(`^input(/|$)|(^|/)(\.|~\$|__pycache__(/|$))|\.pyc$`, entry.path)
}
