# METADATA
# description: Expands the draft's valid references.
package mathmod.lib.paper_source

import data.lib.paths
import data.mathmod.lib.number_format
import data.mathmod.lib.paper_layout
import data.mathmod.lib.paper_references
import data.mathmod.lib.paper_tables

# The text that the gates read until the paper is built. It has the draft's line numbers, and no code.
preview := concat("\n", [_preview_line(i + 1, line) | some i, line in paper_references.draft_lines])

# The input of pandoc.
markdown := concat("\n", array.concat(
	[_expand_line(i + 1, line) | some i, line in paper_references.draft_lines],
	_default_appendix,
))

# Character references keep `content` literal in any Markdown context.
escape_markdown(content) := strings.replace_n(_entities, regex.replace(content, `\s+`, " "))

_entities := {
	"\\": "&#92;", "`": "&#96;", "*": "&#42;", "_": "&#95;", "{": "&#123;", "}": "&#125;", "[": "&#91;", "]": "&#93;",
	"<": "&#60;", ">": "&#62;", "#": "&#35;", "|": "&#124;", "$": "&#36;", "^": "&#94;", "~": "&#126;", "&": "&#38;",
	"@": "&#64;", ":": "&#58;",
}

_blocks[reference.line] := reference if {
	some reference in paper_references.valid_references
	reference.is_block
	reference.kind != "claim"
}

_inline_texts[reference.text] := _format_inline(reference) if some reference in paper_references.valid_references

_preview_line(number, line) := _preview_block(_blocks[number]) if {
	_blocks[number]
} else := strings.replace_n(_inline_texts, line)

_expand_line(number, line) := $"\n{_expand_block(_blocks[number])}\n" if {
	_blocks[number]
} else := strings.replace_n(_inline_texts, line)

_format_inline(reference) := _format_value(paper_references.find_claim(reference).value, reference.spec) if {
	reference.kind == "claim"
} else := $"{label} {paper_references.find_caption_number(reference)}" if {
	label := paper_layout.language[reference.kind]
}

# The escaped percent sign is valid both in text and in TeX.
_format_value(value, spec) := replace(number_format.format_number(value, spec), "%", `\%`) if {
	is_number(value)
} else := escape_markdown(value)

_format_caption(reference) := $"{_format_inline(reference)} {escape_markdown(claim.text)}" if {
	claim := paper_references.find_claim(reference)
}

_format_rows(reference) := [[_format_cell(cell, i, reference.spec) | some cell in row] |
	some i, row in paper_tables.read_rows(paper_references.find_claim(reference))
]

# The format applies neither to the header nor to integers, which are usually labels or counts.
_format_cell(cell, row_index, spec) := _format_value(cell.value, spec) if {
	row_index > 0
	spec != ""
	is_number(cell.value)
	cell.value != round(cell.value)
} else := escape_markdown(cell.text)

_preview_block(reference) := "" if reference.kind == "code"

_preview_block(reference) := _format_caption(reference) if reference.kind == "figure"

_preview_block(reference) := concat("; ", array.flatten(parts)) if {
	reference.kind == "table"
	parts := array.concat([_format_caption(reference)], _format_rows(reference))
}

_expand_block(reference) := _format_listings(reference) if reference.kind == "code"

_expand_block(reference) := concat("\n\n", [
	_apply_style("Figure", $"![]({concat("/", segments)})"),
	_apply_style("Image Caption", _format_caption(reference)),
]) if {
	reference.kind == "figure"
	path := paths.clean(paper_references.find_claim(reference).artifact)
	segments := [replace(urlquery.encode(segment), "+", "%20") | some segment in split(path, "/")]
}

_expand_block(reference) := concat("\n", array.flatten([
	[_apply_style("Table Caption", _format_caption(reference)), "", lines[0]],
	[concat("", array.concat(["|"], [":-:|" | some _ in rows[0]]))],
	array.slice(lines, 1, count(lines)),
])) if {
	reference.kind == "table"
	rows := _format_rows(reference)
	lines := [$"| {concat(" | ", row)} |" | some row in rows]
}

_apply_style(style, content) := $"::: \{custom-style=\"{style}\"}\n{content}\n:::"

_format_listings(reference) := concat("\n\n", [$"#### {escape_markdown(path)}\n\n{fence}\n{code}\n{fence}" |
	some path in paper_references.find_code_files(reference)
	code := trim_right(text.read(path, {}).text, "\r\n")
	fence := concat("", ["~~~", max(array.concat([""], regex.find_n(`~+`, code, -1)))])
])

default _default_appendix := []

# A draft that inserts no code gets all of src at its end.
_default_appendix := ["", $"## {paper_layout.language.appendix}", "", _format_listings({"id": "src"})] if {
	not "code" in {reference.kind | some reference in paper_references.references}
	paper_references.find_code_files({"id": "src"}) != []
}
