# METADATA
# description: Decides the hook's reply to a tool call, from the facts that the engine collected about it.
package core.guard_call

default reply := {"decision": "none", "lines": []}

reply := {"decision": "deny", "lines": _truncate_lines(_denial_lines)} if {
	_denial_lines != []
} else := {"decision": "ask", "lines": _truncate_lines(_user_lines)} if {
	_user_lines != []
	input.can_ask
} else := {"decision": "deny", "lines": _truncate_lines(_user_lines)} if {
	_user_lines != []
}

_denial_lines := array.flatten([
	sort(_settings_lines),
	[$"{denial.message} [{denial.code}]" | some denial in input.denials; not denial.needs_user],
	[$"evaluate cannot check this call: {_format_failure(failure)}" | some failure in input.failures],
])

_user_lines := array.flatten([
	[$"{denial.message}{_change_hint} [{denial.code}]" | some denial in input.denials; denial.needs_user],
	sort(_protected_lines),
	[$"`{_format_user_command(command)}` is the user's decision.{_run_hint}" | some command in _user_commands],
])

_settings_lines contains line if {
	some write in input.writes
	write.kind in {"settings", "baseline"}
	write.op != "folder"
	line := $"{write.path} determines which findings are reported, so only the user may change it. {_settings_advice}"
}

_settings_advice := "Fix the findings, or ask the user. [settings]"

_protected_lines contains line if {
	some write in input.writes
	not _is_repair(write)
	description := _kind_descriptions[write.kind]
	line := $"{write.path} {description}, so this change is the user's decision.{_change_hint} [{write.kind}]"
}

_kind_descriptions := {
	"policy": "is part of a policy that determines the verdict",
	"data": "is policy data that determines the verdict",
	"host-settings": "controls whether the host runs this hook",
	"boundary": "can exclude its directory from the check",
}

# Removing a policy is not a repair.
_is_repair(write) if {
	write.is_broken
	write.op == "write"
}

_user_commands := [command | some command in input.commands; _format_user_command(command); not _is_help(command)]

_format_user_command(command) := $"evaluate {command.args[0]} {command.name}" if {
	command.needs_user
} else := $"evaluate {command.args[0]} {command.name} {command.user_flags[0]}" if {
	count(command.user_flags) > 0
} else := "evaluate install --remove" if {
	command.args[0] == "install"
	_is_flag_set(command.args, "--remove")
	not _is_flag_set(command.args, "--dry-run")
}

# The last occurrence of a boolean flag decides.
_is_flag_set(args, flag) if {
	occurrences := [arg | some arg in args; split(arg, "=")[0] == flag]
	not regex.match(`=(0|[fF].*)$`, occurrences[count(occurrences) - 1])
	occurrences != []
}

_is_help(command) if {
	count(command.args) == 3
	command.args[2] in {"--help", "-h"}
}

_format_failure(failure) := $"the guard of {failure.pack} in {failure.directory}: {failure.message}" if {
	failure.pack
} else := failure.message

default _change_hint := ""

_change_hint := " Say why it is needed, and ask the user to make it." if not input.can_ask

default _run_hint := ""

_run_hint := " Say why it is needed, and ask the user to run it." if not input.can_ask

_max_lines := 5

_truncate_lines(lines) := array.concat(array.slice(lines, 0, _max_lines), [$"And {omitted_count} more."]) if {
	omitted_count := count(lines) - _max_lines
	omitted_count > 0
} else := lines
