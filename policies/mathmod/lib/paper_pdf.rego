# METADATA
# description: Reads the paper's PDF. The line of a finding in it is a page number.
package mathmod.lib.paper_pdf

import data.lib.paths
import data.mathmod.lib.headings

default path := "release/paper.pdf"

path := input.audited.pdf

# The result of pdf.read. Undefined if the file is missing or empty. A corrupt file fails the gate.
file := pdf.read(path, {}) if {
	path != null # an audited entry may have no PDF
	not paths.is_missing(path)
	[workspace.resolve(path).kind, workspace.size(path)] != ["file", 0]
}

# Undefined if the PDF has no pages.
pages := file.pages if file.pages != []

# The text of each page without whitespace, by page number.
texts[number] := text.squeeze(page.text) if {
	some i, page in pages
	number := i + 1
}

# The numbers of the pages whose text cannot be extracted: scans, and pages whose fonts have no Unicode mapping.
unreadable_pages contains i + 1 if {
	some i, page in pages
	true in {page.garbled, regex.find_n(`\pL`, page.text, 1) == []}
}

# A failed text search is conclusive. Blank pages and full-page figures do not affect this.
is_searchable if {
	count(unreadable_pages) < count(pages)
	every page in pages {
		not page.garbled
	}
}

lines := [{"page": number, "text": line} |
	some i, page in pages
	number := i + 1
	some line in split(page.text, "\n")
]

# The indexes of these two headings in `lines`.
references_index := headings.references_index(lines)

appendix_index := headings.appendix_index(lines)

# The lines of the PDF `source`, in the format of paper.paragraphs. `line` is the page number.
read_paragraphs(source) := [{"line": i + 1, "text": line, "marked": _mark_exponents(line)} |
	some i, page in document_pages
	some line in split(page.text, "\n")
] if {
	document_pages := pdf.read(source, {}).pages
}

# PDF text has no superscripts, so 2.5×10⁻³ is extracted as 2.5×10-3.
_mark_exponents(line) := regex.replace(line, `(\d ?× ?10) ?([-−]?[1-9]\d?)\b`, "$1^$2")

build_finding(page, message) := {"path": path, "line": page, "message": message}

# Formats a set of page numbers for a message.
format_pages(page_numbers) := $"page {min(page_numbers)}" if count(page_numbers) == 1

format_pages(page_numbers) := $"page {min(page_numbers)} and {count(page_numbers) - 1} more" if count(page_numbers) > 1
