package ucagent.release

import data.lib.finding
import data.ucagent.lib.distribution
import data.ucagent.lib.makefile
import data.ucagent.lib.project

# METADATA
# title: A plugin has tests
# description: There is no `test_*.py` at any depth under `tests`.
# custom:
#   strength: SHOULD
#   source: ucagent-plugin-guide
#   fix: Add tests that load the plugin and exercise its tools and checkers.
findings["tests-missing"] contains finding.in_file(project.anchor_path, "the project has no tests/**/test_*.py") if {
	every name in distribution.python_test_files {
		not startswith(filepath.base(name), "test_")
	}
}

# METADATA
# title: A clean target does not use Git to select files
# description: >-
#   The recipe of a `Makefile` target whose name contains `clean` runs `git clean`, `git ls-files` or `git status`.
#   Comments and printed text are ignored.
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: List the output, build and cache directories, and remove only those.
findings["clean-git"] contains _build_finding(command.line + makefile.count_newlines(prefix), message) if {
	some command in _clean_commands
	some [_, prefix, subcommand] in regex.find_all_string_submatch_n(_git_pattern, command.text, 1)
	message := $"a clean target runs git {subcommand}"
}

# METADATA
# title: A clean target stays inside the project
# description: >-
#   The recipe of a clean target passes `rm` an absolute path, a path with `..`, or a variable that the `Makefile` sets
#   with `?=`.
# custom:
#   strength: SHOULD
#   source: ucagent-plugin-guide
#   fix: Name fixed directories inside the project.
findings["clean-scope"] contains _build_finding(line, message) if {
	some command in _clean_commands
	some [_, prefix, arguments] in regex.find_all_string_submatch_n(_remove_pattern, command.text, 1)
	some i, row in split(arguments, "\n")
	words := regex.find_n(`\S+`, regex.replace(row, `["']|[<>]+\s*\S+`, ""), -1)
	outside_paths := {word | some word in words; _is_possibly_outside_project(word)}
	count(outside_paths) > 0
	line := (command.line + makefile.count_newlines(prefix)) + i
	names := distribution.format_names(outside_paths)
	message := $"a clean target may remove what lies outside the project: {names}"
}

# Matches what may precede a command name: make's prefixes, shell keywords, and a variable such as $(Q).
_prefix_pattern := `(?s)^((?:[\s\\@+({-]|(?:if|then|else|do)\s|\$[({]\w+[)}])*`

_print_pattern := concat("", [_prefix_pattern, `)(?:echo|printf|\$[({](?:ECHO|info|warning|error))\b`])

_remove_pattern := concat(
	"",
	[_prefix_pattern, `?|.*?\b(?:sudo|xargs|exec)(?:\s+-\S+)*\s+)(?:(?:/\S*/)?rm|\$[({]RM[)}])(\s.*)`],
)

_git_pattern := `(?s)^(.*?)(?:\bgit|\$[({]GIT[)}])(?:\s+-[Cc]\s+\S+|\s+-\S+)*[\s\\]+(clean|ls-files|status)(?:[^\w-]|$)`

_clean_commands contains command if {
	makefile.file.value
	some command in makefile.find_commands("clean")
	not regex.match(_print_pattern, command.text)
}

_is_possibly_outside_project(word) if regex.match(`^[/~]|(^|/)\.\.(/|\)?$)`, word)

_is_possibly_outside_project(word) if {
	some match in regex.find_all_string_submatch_n(`\$[({]([^$(){}:]+)`, replace(word, "$$", ""), -1)
	match[1] in makefile.overridable_variables
}

_build_finding(line, message) := {"path": makefile.file.path, "line": line, "message": message}
