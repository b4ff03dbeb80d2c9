# METADATA
# description: Computes the data card's entry for a file.
package mathmod.lib.data_card

# Each sheet is {name, rows, columns: [{name, missing, unit?}], sample}. For an unreadable table the result is
# undefined, and the gate fails.
summarize_sheets(path) := _read_sheets(path, {"sample": 3})

# Like summarize_sheets, with each column's type, min, max, distinct and duplicates.
profile_sheets(path) := _read_sheets(path, {"sample": 3, "profile": true})

# Each sheet is {name, rows, column_count, header, sample}. A template can have hundreds of columns, so a row is
# abbreviated. A file that is not a readable table has no sheets.
describe_template(path) := [description |
	table.format(path) != ""
	some sheet in table.read(path, {"sample": 3, "optional": true}).sheets
	description := {
		"name": sheet.name,
		"rows": sheet.rows,
		"column_count": count(sheet.columns),
		"header": _abbreviate_row([column.name | some column in sheet.columns]),
		"sample": [_abbreviate_row(row) | some row in sheet.sample],
	}
]

# A warning for each sheet whose first row, which the card uses as the header, appears to be a title.
header_warnings(path) := [note |
	table.format(path) != ""
	some sheet in table.read(path, {"sample": 0}).sheets
	line := sheet.header_below_title
	note := $"{path}:{line}: this looks like the header, but the card takes its columns from the title above it"
]

_abbreviate_row(row) := array.concat(array.slice(row, 0, 6), ["…", row[count(row) - 1]]) if {
	count(row) > 8
} else := row

_read_sheets(path, _) := [] if table.format(path) == ""

_read_sheets(path, options) := [_add_units(sheet) | some sheet in summaries] if {
	table.format(path) != ""
	summaries := table.read(path, options).sheets
}

_add_units(sheet) := object.union(object.remove(sheet, ["header_below_title"]), {"columns": columns}) if {
	columns := [object.union(column, _parse_unit(column.name)) | some column in sheet.columns]
}

_parse_unit(name) := {"unit": unit} if {
	some pattern in [`\(((?:[^()]|\([^()]*\))*)\)$`, `[（(]([^（()）]*)）$`, `（([^（()）]*)\)$`, `[\[【]([^\[\]【】]*)[\]】]$`]
	[[_, match]] := regex.find_all_string_submatch_n(pattern, name, 1)
	unit := trim_space(match)
	unit != ""
} else := {"unit": unit} if {
	[[_, match]] := regex.find_all_string_submatch_n(`^[^/／]+[/／](.+)$`, name, 1)
	unit := trim_space(match)
} else := {}
