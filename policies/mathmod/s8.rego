# METADATA
# description: The paper exists as a clean Word file and as a matching PDF.
package mathmod.s8

import data.lib.finding
import data.lib.paths
import data.mathmod.lib.paper
import data.mathmod.lib.paper_pdf

# METADATA
# title: The paper exists as a Word file
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Run "evaluate do mathmod.build-paper", or save the paper as release/paper.docx.
findings["docx-missing"] contains _missing_file_finding(paper.docx_path)

# METADATA
# title: The paper exists as a readable PDF
# description: The PDF is missing or empty, has no pages, or requires a password.
# scope: document
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Export the Word file as release/paper.pdf, without a password.
findings["pdf-missing"] contains _missing_file_finding(paper_pdf.path)

findings["pdf-missing"] contains finding.in_file(paper_pdf.path, $"{paper_pdf.path} {error}") if {
	paper_pdf.file.pages == []
	error := {true: "needs a password", false: "has no page"}[paper_pdf.file.locked]
}

# METADATA
# title: The Word file has no comments
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Delete all comments, and export the PDF again.
findings["docx-comments"] contains _first_mark_finding(paper.docx_file.comments, "a comment")

# METADATA
# title: The Word file has no tracked changes
# description: The body, a header, a footer or a note has an insertion, a deletion, a move or a change of format.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Accept or reject all changes, and export the PDF again.
findings["docx-revisions"] contains _first_mark_finding(marks, "a tracked change") if {
	marks := [mark | some mark in paper.docx_file.revisions; mark.part != "comments"]
}

# METADATA
# title: Change tracking is off
# custom:
#   strength: SHOULD
#   source: mathmod-pipeline
#   fix: Turn Track Changes off, and save the file.
findings["docx-tracking-on"] contains finding.in_file(paper.path, "change tracking is on") if {
	paper.docx_file.tracking
}

_missing_file_finding(path) := finding.in_file(path, $"{path} does not exist") if {
	paths.is_missing(path)
} else := finding.in_file(path, $"{path} is empty") if {
	paper.is_empty(path)
}

_first_mark_finding(marks, label) := {"path": paper.path, "line": first.line, "message": message} if {
	first := marks[0]
	message := $"{label} (w:{first.name}) is left in {_format_mark_location(first)}"
}

_format_mark_location(mark) := $"the paragraph {text.show(texts[0])}" if {
	mark.part == "body"
	texts := [paragraph.text | some paragraph in paper.paragraphs; paragraph.line == mark.line]
	texts != []
} else := $"the {mark.part}"
