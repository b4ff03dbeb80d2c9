# METADATA
# description: Reads the cells that the paper shows for a table claim.
package mathmod.lib.paper_tables

import data.lib.paths
import data.mathmod.lib.values

max_cell_count := 1000

# {sheet, rows, columns}, with the numbers of the claim's rows and columns. Row 1 is always included, as the header.
# Undefined if the file, the sheet or the range does not exist.
resolve_range(claim) := {"sheet": sheet.name, "rows": rows, "columns": columns} if {
	pattern := `^(?:'?(.*?)'?!)?\$?([A-Za-z]*)\$?(\d*)(:?)\$?([A-Za-z]*)\$?(\d*)$`
	[_, name, left, top, colon, right, bottom] := regex.find_all_string_submatch_n(
		pattern,
		values.field_or_default(claim, "range", ""), 1,
	)[0]
	sheets := table.read(paths.clean(claim.artifact), {"sample": 1, "optional": true}).sheets
	sheet := [item | some item in sheets; text.fold(name) in {"", text.fold(item.name)}][0]
	[last_column, last_row] := {"": [left, top], ":": [right, bottom]}[colon]
	columns := numbers.range(_parse_column(left, 1), _parse_column(last_column, count(sheet.columns)))
	first_row := _parse_row(top, 1)
	end := min([_parse_row(last_row, sheet.rows + 1), first_row + max_cell_count])
	rows := array.concat([1 | first_row > 1], numbers.range(first_row, end))
}

is_too_large(range) if count(range.rows) * count(range.columns) > max_cell_count

# The results of table.cell, as a list of rows.
read_rows(claim) := [cells |
	range := resolve_range(claim)
	some row in range.rows
	cells := [table.cell(paths.clean(claim.artifact), _format_address(range.sheet, column, row)) |
		some column in range.columns
	]
]

_letters := split("ABCDEFGHIJKLMNOPQRSTUVWXYZ", "")

_column_names := array.concat(_letters, [concat("", [high, low]) | some high in _letters; some low in _letters])

_parse_column(name, fallback) := fallback if {
	name == ""
} else := [i | some i, candidate in _column_names; candidate == upper(name)][0] + 1

_parse_row(digits, fallback) := fallback if {
	digits == ""
} else := to_number(digits)

_format_address(sheet, column, row) := $"{_column_names[column - 1]}{row}" if {
	sheet == ""
} else := $"'{replace(sheet, "'", "''")}'!{_column_names[column - 1]}{row}"
