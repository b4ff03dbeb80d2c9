# METADATA
# description: The project's Makefile, read as text. Nothing is expanded or included.
package ucagent.lib.makefile

import data.ucagent.lib.project

file := workspace.read_with(project.resolve_path("Makefile"), {"format": "text", "encoding": "lossy"}) if {
	project.has_file("Makefile")
}

# The variables that are set with ?=.
overridable_variables contains match[1] if {
	some match in regex.find_all_string_submatch_n(`(?m)^[ \t]*(?:export[ \t]+)?([^\s:#=?]+)[ \t]*\?=`, file.value, -1)
}

# Returns the shell commands of the targets whose name contains keyword, as {line, text}. A continued command keeps its
# newlines.
find_commands(keyword) := [command |
	some rule in _rules
	contains(rule.targets, keyword)
	some statement in rule.recipe
	some command in _split_commands(statement)
]

count_newlines(content) := strings.count(content, "\n")

_rules := [{"targets": targets, "recipe": array.concat([inline_recipe], recipe_lines)} |
	some n, header_index in _header_indexes
	some [_, targets, inline] in regex.find_all_string_submatch_n(_rule_pattern, _statements[header_index].text, 1)
	inline_recipe := {"line": _statements[header_index].line, "text": inline}
	end := array.concat(_header_indexes, [count(_statements)])[n + 1]
	recipe_lines := [statement |
		some statement in array.slice(_statements, header_index + 1, end)
		startswith(statement.text, "\t")
	]
]

_rule_pattern := `(?s)^([^:=#]+)::?(?:[^:=;#][^;#]*)?(?:;(.*)|#.*)?$`

_lines := split(file.value, "\n")

_statement_starts := [i | some i, _ in _lines; not _is_continued(i - 1)]

_is_continued(i) if endswith(_lines[i], `\`)

# The logical lines: each line joined with its continuation lines.
_statements := [{"line": start + 1, "text": concat("\n", array.slice(_lines, start, ends[n + 1]))} |
	some n, start in _statement_starts
] if {
	ends := array.concat(_statement_starts, [count(_lines)])
}

# The indexes of the statements that end the preceding recipe.
_header_indexes := [n |
	some n, statement in _statements
	not regex.match(`^(\t|\s*(#|$)| *(ifn?eq|ifn?def|else|endif)\b)`, statement.text)
]

_split_commands(statement) := [{"line": line, "text": token} |
	some i, token in tokens
	not regex.match(`^[#;&|]`, token)
	line := statement.line + count_newlines(concat("", array.slice(tokens, 0, i)))
] if {
	tokens := regex.find_n(`(?s)(?:"(?:\\.|[^"\\])*"|'[^']*'|\\.|[\w$]#|[^;&|#])+|#[^\n]*|[;&|]+`, statement.text, -1)
}
