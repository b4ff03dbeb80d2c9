# METADATA
# description: Parses the line maps of an output tree. Whitespace in them is ignored.
package ucagent.lib.line_maps

import data.ucagent.lib.output_tree

# The well-formed lines, as {location, key, ranges}.
entries contains {"location": row.location, "key": parts[1], "ranges": split(parts[3], ",")} if {
	some row in _rows
	some parts in regex.find_all_string_submatch_n(_entry_pattern, row.text, 1)
}

malformed_rows contains row if {
	some row in _rows
	not regex.match(_entry_pattern, row.text)
}

# Returns the reason why range is invalid. Undefined for a valid range.
validate_range(range) := "is empty" if {
	range == ""
} else := $"is a bare number; one line is written {range}-{range}" if {
	regex.match(`^\d+$`, range)
} else := "is not two numbers joined by a hyphen" if {
	not regex.match(`^\d+-\d+$`, range)
} else := "starts at 0, and lines count from 1" if {
	regex.match(`^0+-`, range)
} else := "ends before it starts" if {
	[start, end] := split(range, "-")
	_build_sort_key(start) > _build_sort_key(end)
}

_entry_pattern := `^((FG-[^/:]+|IGNORE|MISSMT)/FC-[^/:]+/CK-[^/:]+):(.*)$`

_rows contains {"location": {"path": path, "line": i + 1, "column": 1}, "text": stripped} if {
	some path in output_tree.find_own_files(`_line_func_map\.txt$`)
	some i, line in split(workspace.read(path).value, "\n")
	stripped := regex.replace(line, `#.*|[\s\p{Z}]+`, "")
	stripped != ""
}

# Returns a key that sorts digit strings of any length numerically.
_build_sort_key(digits) := [count(significant), significant] if significant := trim_left(digits, "0")
