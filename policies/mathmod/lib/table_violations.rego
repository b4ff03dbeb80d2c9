# METADATA
# description: Formats the results of table.check for a rule of the result contract.
package mathmod.lib.table_violations

build_finding(rule, violation) := {"path": rule.artifact, "line": violation.line, "message": message} if {
	detail := _format_violation(rule, violation)
	message := $"{_sheet_prefix(violation)}{detail} (rule {text.show(rule.id)}){_title_hint(violation)}"
}

# `name` is an item of the result's `unknown`: a missing sheet, an ambiguous column or a missing column.
format_unknown_name(rule, name) := message if {
	name.field == "sheet"
	message := $"{rule.artifact} has no sheet {text.show(name.name)}, only {_format_names(name.known)}"
} else := $"{_sheet_prefix(name)}{text.show(name.name)} fits the columns {columns} of {rule.artifact}" if {
	columns := _format_names(name.fits)
} else := $"{_sheet_prefix(name)}{rule.artifact} has no column {text.show(name.name)}{hints}" if {
	hints := $"{_format_known_columns(name.known)}{_title_hint(name)}"
}

_format_known_columns([]) := "; it is empty"

_format_known_columns(known) := $", only {_format_names(known)}{_separator_hint(known)}" if known != []

_format_names(names) := concat(", ", array.concat(formatted, ["…" | count(names) > 8])) if {
	formatted := [text.show(name) | some name in array.slice(names, 0, 8)]
}

_separator_hint(names) := "; the file seems to have another separator than the comma" if {
	regex.match(`[;\t|，]`, names[0])
} else := ""

_title_hint(result) := $"; a title seems to stand above the header, which is on line {result.header_below_title}" if {
	result.header_below_title
} else := ""

_sheet_prefix(result) := $"sheet {text.show(result.sheet)}: " if {
	result.sheet != ""
} else := ""

_format_violation(rule, violation) := message if {
	value := text.show(violation.value)
	other := text.show(violation.other)
	cell := _format_cell(violation)
	limits := _format_limits(rule)
	message := {
		"blank": $"{cell} is blank",
		"text": $"{cell} is {value}, which is not a number{_decimal_comma_hint(violation.value)}",
		"bounds": $"{cell} is {violation.value}, and must be {limits}",
		"places": $"{cell} is {violation.value}, {_format_precision_error(rule)}",
		"unlisted": $"{cell} is {value}, which is not an allowed value",
		"order": $"{cell} is {violation.value} after {violation.other}, and must go {object.get(rule, "direction", "")}",
		"repeat": $"this row has {value}, as row {violation.other} does",
		"count": $"the count of data rows is {violation.value}, and must be {limits}",
		"total": $"the total is {violation.value}, and must be {limits}",
		"row-total": $"the total of this row is {violation.value}, and must be {limits}",
		"group-total": $"the total for {other} is {violation.value}, and must be {limits}",
		"false": $"{text.show(object.get(rule, "cel", ""))} is false",
		"error": $"the expression cannot be evaluated: {violation.value}{_overload_hint(violation.value)}",
		"name": $"column {violation.column} is named {value}, not {other}{_separator_hint([violation.value])}",
		"too-few-columns": $"there is no column {violation.column}, which must be {other}",
		"too-many-columns": $"column {violation.column}, named {value}, is one too many",
		"sheets": $"the sheets are {violation.value}, and the template's are {violation.other}",
		"changed": $"{cell} is {value}, and the template has {other}{_separator_hint([violation.value])}",
		"blank-row": $"the row of {cell} is blank, and the template has {other} there",
		"unmerged": $"{violation.other} is merged in the template, and not here",
		"beyond": $"{cell} is {value}, and lies right of the template's last column",
	}[violation.cause]
}

_format_cell(violation) := $"{violation.cell} in {text.show(violation.column)}" if {
	violation.column != ""
} else := violation.cell

_format_limits(rule) := $"from {low} to {high}" if {
	[low, high] := [rule.min, rule.max]
} else := $"at least {low}" if {
	low := rule.min
} else := $"at most {object.get(rule, "max", "")}"

_format_precision_error(rule) := $"which has more than {rule.max} decimal places" if {
	rule.kind == "decimals"
} else := "which is not an integer"

_decimal_comma_hint(value) := "; write it with a decimal point and no comma" if {
	regex.match(`^[+-]?[\d.]+(,[\d.]+)+([eE][+-]?\d+)?$`, value)
} else := ""

_overload_hint(error) := "; a cell is a double, a string or null, so write 2.0 for 2" if {
	contains(error, "no such overload")
} else := ""
