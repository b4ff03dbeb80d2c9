# METADATA
# description: Extracts the plain text of a file, in order to search it for a quotation.
package mathmod.lib.plain_text

import data.mathmod.lib.project_files

# Undefined if the file has no reliable text, as for a scan, a corrupt file or markup.
extract_text(path) := content if {
	content := _read_text(path, project_files.file_extension(path))
	regex.match(`\pL`, content)
}

_read_text(path, "docx") := concat(
	"\n",
	[paragraph.text | some paragraph in docx.read(path, {"optional": true}).paragraphs],
)

_read_text(path, "pdf") := concat("\n", [page.text | some page in pages]) if {
	pages := pdf.read(path, {"optional": true}).pages
	every page in pages {
		not page.garbled
	}
}

_read_text(path, extension) := text.read(path, {"optional": true}).text if {
	not extension in {"docx", "pdf", "htm", "html", "mht", "mhtml", "rtf", "xml"}
}
