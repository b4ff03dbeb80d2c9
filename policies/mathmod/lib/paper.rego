# METADATA
# description: Reads the paper, which is the Word file if that exists and the Markdown draft otherwise.
package mathmod.lib.paper

import data.lib.paths
import data.mathmod.lib.documents
import data.mathmod.lib.existing_project
import data.mathmod.lib.headings
import data.mathmod.lib.paper_pdf
import data.mathmod.lib.paper_references
import data.mathmod.lib.paper_source
import data.mathmod.lib.project_files

docx_path := "release/paper.docx"

draft_path := paper_references.draft_path

# A project that has no tasks may keep its paper anywhere. Undefined if there is no paper.
path := audited_path if {
	audited_path := input.audited.paper
} else := docx_path if {
	not paths.is_missing(docx_path)
} else := draft_path if {
	not paths.is_missing(draft_path)
} else := existing_project.paper_path if {
	documents.is_missing("execution_plan")
}

missing_message := $"there is neither {docx_path} nor {draft_path}" if not path

# A finding at a line of the draft, or at a paragraph of the Word file.
build_finding(line, message) := {"path": path, "line": line, "message": message}

# The result of docx.read. Undefined if the file is missing, empty or corrupt; a corrupt file fails the gate.
docx_file := file if {
	project_files.file_extension(path) == "docx"
	not is_empty(path)
	file := docx.read(path, {})
	not file.error
}

# Each paragraph is {line, text, marked, heading, cell, toc}. Undefined if the paper is missing or corrupt.
paragraphs := [] if {
	is_empty(path)
} else := document.parse(paper_source.preview, {"format": "markdown", "paragraphs": true}).value.paragraphs if {
	path == draft_path
	paper_references.references != []
} else := read_paragraphs(path)

# The indexes of these two headings in `paragraphs`.
references_index := headings.references_index(paragraphs)

appendix_index := headings.appendix_index(paragraphs)

# The paragraphs before the references.
body := truncate_at_references(paragraphs)

truncate_at_references(items) := array.slice(items, 0, end) if {
	end := headings.references_index(items)
} else := items

# The paragraphs of a Word file, a PDF, or a Markdown or text file.
read_paragraphs(file) := docx.read(file, {}).paragraphs if project_files.file_extension(file) == "docx"

read_paragraphs(file) := [line | some line in paper_pdf.read_paragraphs(file); trim_space(line.text) != ""] if {
	project_files.file_extension(file) == "pdf"
}

read_paragraphs(file) := _parse_text_file(file, {"format": format, "paragraphs": true}).value.paragraphs if {
	not project_files.file_extension(file) in {"docx", "pdf"}
	format := object.get({"txt": "text"}, project_files.file_extension(file), "markdown")
}

# Editors on Chinese Windows save GB18030, which only text.read decodes. If that fails too, the gate fails.
_parse_text_file(file, options) := parsed if {
	workspace.read_with(file, object.union(options, {"optional": true})).error
	parsed := document.parse(text.read(file, {"optional": true}).text, options)
	not parsed.error
} else := workspace.read_with(file, options)

is_empty(file) if {
	paths.is_file(file)
	workspace.size(file) == 0
}
