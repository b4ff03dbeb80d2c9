# METADATA
# description: Formats values as Markdown, escaped so that they are never interpreted as markup.
package lib.markdown

# Joins Markdown blocks with blank lines, and omits the empty ones.
format_document(blocks) := concat("", [concat("\n\n", [content | some content in blocks; content != ""]), "\n"])

# Formats a value on one line: {"code": text} as a code span, an array with commas, and null as "".
format_inline(value) := format_code_span(value.code) if {
	value.code
} else := concat(", ", [_escape_markup(item) | some item in value]) if {
	is_array(value)
} else := _escape_markup(value)

# Formats a value as a code span.
format_code_span(value) := concat("", [fence, padding, line, padding, fence]) if {
	line := _format_single_line(value)
	fence := _build_fence(line, "")
	padding := concat("", [" " | regex.match(`\x60|^$`, line)])
}

# Formats a string as a fenced code block. It is "" for an empty string and for any other type.
default format_code_block(_) := ""

format_code_block(value) := concat("\n", [fence, regex.replace(value, `[^\P{Cc}\t\n]`, "\ufffd"), fence]) if {
	is_string(value)
	value != ""
	fence := _build_fence(value, "``")
}

# Formats a bullet list. `items` are Markdown already, and are not escaped.
format_list(items) := concat("\n", [concat("", ["- ", item]) | some item in items])

# Formats a table whose cells are inline values. It is "" if there are no rows.
format_table(_, []) := ""

format_table(headings, rows) := concat("\n", [_format_row(cells) | some cells in all_rows]) if {
	rows != []
	all_rows := array.concat([headings, ["---" | some _ in headings]], rows)
}

_format_row(cells) := $"| {concat(" | ", [_format_cell(cell) | some cell in cells])} |"

_format_cell(value) := replace(format_inline(value), "|", `\|`)

_format_single_line(null) := ""

_format_single_line(value) := regex.replace($"{value}", `\p{Cc}+`, " ") if value != null

# An underscore inside a word and a comparison operator between spaces are not markup, so they stay unescaped.
_escape_markup(value) := regex.replace(escaped, `(\S )\\([<>]=? )`, "$1$2") if {
	escaped := regex.replace(_format_single_line(value), `[\\\x60*\[\]<>&~$]|\b_|_\b`, `\$0`)
}

# One backtick more than `min_run` and than the longest run of backticks in `content`.
_build_fence(content, min_run) := concat("", [longest_run, "`"]) if {
	longest_run := max(array.concat([min_run], regex.find_n(`\x60+`, content, -1)))
}
