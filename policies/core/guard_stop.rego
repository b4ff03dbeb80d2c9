# METADATA
# description: Formats the hook's reply when an agent stops, and the check has failed or has no verdict.
package core.guard_stop

reply := {"decision": "block", "lines": _lines}

_lines := [
	$"evaluate cannot tell whether the work is done: {input.failure}",
	"Remove the cause, or tell the user.",
] if {
	input.failure
} else := array.flatten([
	$"The work is not done: evaluate finds {input.error_count} {_error_noun}.",
	_error_lines,
	[$"And {omitted} more." | omitted := input.error_count - count(_error_lines); omitted > 0],
	"Run `evaluate` in the project's root to check again. If something cannot be fixed, tell the user.",
])

_error_lines := [line |
	some finding in input.errors
	line := trim_space($"{finding.path}:{finding.line}: {finding.message} [{finding.rule}] {finding.fix}")
]

default _error_noun := "errors"

_error_noun := "error" if input.error_count == 1
