# METADATA
# description: Drafts stages and artifacts from a Markdown table that has a row for each stage.
package workflow.lib.stage_table

# The rows of the first table in `content` with id and role columns, as {id, role, inputs, outputs, criteria}.
parse_rows(content) := [rows |
	some block in regex.find_n(`(?m)(^.*\|.*(\n|\z)){3,}`, _remove_fences(content), -1)
	rows := _parse_table([_split_cells(line) | some line in split(trim_space(block), "\n")])
	rows != []
][0]

# `rows` with the fields of a manifest's stage. A work stage has one output, which is named after its cell.
build_stages(rows) := [object.union(object.filter(row, ["id", "role", "criteria"]), _build_links(rows, i)) |
	some i, row in rows
]

build_artifacts(rows) := {_build_output_name(rows, i): {"path": path} |
	some i, row in rows
	not _is_check(rows, i)
	path := $".cannbot/\{operator}/{row.id}.md"
}

_remove_fences(content) := regex.replace(replace(content, "\r\n", "\n"), `(?ms)^ *\x60{3}.*?^ *\x60{3}`, "")

_column_patterns := {
	"id": `^(编号|#|id|no\.?|stage|step)$`,
	"role": `^(角色|role|agent|owner)$`,
	"inputs": `^(输入|inputs?)$`,
	"outputs": `^(输出|产出|outputs?|deliverables?)$`,
	"criteria": `^(说明|验收标准|criteria|description|done when)$`,
}

_split_cells(line) := [trim(trim_space(cell), "*`") | some cell in split(inner, "|")] if {
	inner := trim_suffix(trim_prefix(trim_space(replace(line, `\|`, "/")), "|"), "|")
}

_parse_table(lines) := [row | some i, row in rows; not row.id in array.slice(ids, 0, i)] if {
	columns := {key: min(indexes) |
		some key, pattern in _column_patterns
		indexes := {i | some i, heading in lines[0]; regex.match(pattern, lower(heading))}
	}
	rows := [_parse_row({key: cells[i] | some key, i in columns}) | some cells in array.slice(lines, 2, count(lines))]
	ids := [row.id | some row in rows]
}

# It is undefined for a row that is only a heading. The role of "writer→PM" is the writer.
_parse_row(cells) := {
	"id": regex.find_all_string_submatch_n(`^[^\p{L}\p{N}]*([\p{L}\p{N}][\p{L}\p{N}_.-]*)`, cells.id, 1)[0][1],
	"role": lower(regex.find_n(`[\p{L}\p{N}]([\p{L}\p{N}_.-]*[\p{L}\p{N}])?`, cells.role, 1)[0]),
	"inputs": _split_names(object.get(cells, "inputs", "")),
	"outputs": _split_names(object.get(cells, "outputs", "")),
	"criteria": regex.replace(object.get(cells, "criteria", ""), `^-?$`, "The output is complete."),
}

_split_names(cell) := [name |
	some part in regex.split(`[+,;、，；]`, regex.replace(cell, `\([^)]*\)|（[^）]*）|\x60`, ""))
	name := trim_space(part)
	not name in {"", "-", "—"}
]

_is_check(rows, i) if {
	i > 0
	regex.match(`(?i)^(cp|check|review)([^a-z]|$)`, rows[i].id)
}

_is_check(rows, i) if {
	i > 0
	rows[i].role in {"qa", "reviewer"}
}

_build_output_name(rows, i) := name if {
	name := rows[i].outputs[0]
	every row in array.slice(rows, 0, i) {
		not name in row.outputs
	}
} else := $"output-{rows[i].id}"

_build_links(rows, i) := {"inputs": inputs, "outputs": [_build_output_name(rows, i)]} if {
	not _is_check(rows, i)
	inputs := [_build_output_name(rows, j) | some j in _find_sources(rows, i)]
} else := {
	"accepts": [rows[j].id | some j in accepted],
	"inputs": [_build_output_name(rows, j) | some j in (accepted | _find_sources(rows, i))],
	"max_rounds": 3,
} if {
	accepted := _find_accepted(rows, i)
}

# The indexes of the work stages whose outputs row `i` reads. An unknown input is attributed to the previous one.
_find_sources(rows, i) := {max(candidates) |
	earlier := _find_work_indexes(rows, i)
	some name in rows[i].inputs
	producers := {j | some j in earlier; name in rows[j].outputs}
	candidates := [indexes | some indexes in [producers, earlier]; count(indexes) > 0][0]
}

# The indexes of the work stages since the last check stage, or else of those that row `i` reads or follows.
_find_accepted(rows, i) := indexes if {
	last_check := max({-1} | {j | some j, _ in rows; j < i; _is_check(rows, j)})
	indexes := {j | some j in _find_work_indexes(rows, i); j > last_check}
	count(indexes) > 0
} else := indexes if {
	indexes := _find_sources(rows, i)
	count(indexes) > 0
} else := {max(_find_work_indexes(rows, i))}

_find_work_indexes(rows, end) := {i | some i, _ in rows; i < end; not _is_check(rows, i)}
