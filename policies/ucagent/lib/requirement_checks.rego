# METADATA
# description: Checks the requirements of a loaded plugin against what is installed. The probe's report provides both.
package ucagent.lib.requirement_checks

import data.ucagent.lib.answers

check_versions(report) := array.concat(
	[error | error := _check_core_version(report.core)],
	[error | some required in report.packages; error := _check_package(required, report.environment)],
)

# Returns the runs that test each command on PATH, keyed by command line.
build_command_runs(commands, timeout_seconds) := {shell.join(run.argv): {"argv": run.argv, "seconds": timeout_seconds} |
	some command in commands
	some run in _build_test_runs(command)
}

check_commands(commands, outcomes) := [error | some command in commands; error := _check_command(command, outcomes)]

_check_core_version(core) := answers.build_error("ucagent-format", message) if {
	pep440.specifiers(core.range) == null
	message := $"requires_ucagent, {text.show(core.range)}, is no version range"
} else := answers.build_error("ucagent-version", message) if {
	clauses := pep440.specifiers(core.range)
	not pep440.satisfies(core.version, clauses)
	message := $"the plugin needs UCAgent {core.range}, and {core.version} is running"
}

_check_package(required, environment) := answers.build_error("python-format", message) if {
	pep508.requirement(required.requirement) == null
	message := $"{text.show(required.requirement)} is no requirement"
} else := answers.build_error("package-missing", $"{required.requirement} is needed, and is not installed") if {
	pep508.applies(required.requirement, environment)
	required.installed == null
} else := answers.build_error("package-version", message) if {
	pep508.applies(required.requirement, environment)
	not pep440.satisfies(required.installed, pep508.requirement(required.requirement).specifiers)
	message := $"{required.requirement} is needed, and {required.installed} is installed"
}

_build_test_runs(command) := array.concat(version, subcommands) if {
	is_string(command.program)
	version := [{"code": "command-version", "argv": array.concat([command.program], command.version_args)} |
		command.version_args != []
	]
	subcommands := [{"code": "command-subcommand", "argv": [command.program, name, "--help"]} |
		some name in command.required_subcommands
	]
}

_check_command(command, outcomes) := answers.build_error("command-format", message) if {
	command.malformed
	message := $"the command {command.name} needs a name and an alternative, and may hold only text that is not blank"
} else := answers.build_error("command-missing", message) if {
	command.program == null
	message := $"the command {command.name} is not on PATH as {concat(" or ", command.alternatives)}"
} else := [answers.build_error(run.code, concat(" ", [command_line, failure])) |
	some run in _build_test_runs(command)
	command_line := shell.join(run.argv)
	failure := _format_failure(run.code, outcomes[command_line])
][0]

_format_failure(code, outcome) := $"did not finish: {outcome.error}" if {
	outcome.ending != "exited"
} else := $"exited with {outcome.exit_code}" if {
	outcome.exit_code != 0
} else := "printed nothing" if {
	code == "command-version"
	trim_space(concat("", [outcome.stdout, outcome.stderr])) == ""
}
