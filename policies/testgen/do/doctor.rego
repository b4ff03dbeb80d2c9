# METADATA
# description: Probes the tools, then runs a trial test that imports the sources' packages. The memo is the tool status.
package testgen.do.doctor

import data.lib.paths
import data.library.testgen.doctor as templates
import data.testgen.lib.baseline
import data.testgen.lib.commands
import data.testgen.lib.files
import data.testgen.lib.launcher
import data.testgen.lib.owned_effect
import data.testgen.lib.pytest
import data.testgen.lib.refusals
import data.testgen.lib.tools

refusal := refusals.check_writable([_temporary_dir, tools.settings_path])

runs := tools.build_probes(".") if {
	input.round == 1
} else := {"trial": _trial_run} if {
	input.round == 2
	tools.missing_packages == []
}

memo := tools.status

effects := array.flatten([
	launcher.build_effects(_temporary_dir),
	owned_effect.write_text(_trial_path, templates.trial_test),
	owned_effect.remove_path(_junit_path),
]) if {
	runs.trial
} else := array.concat(
	[owned_effect.remove_path(_temporary_dir)],
	[owned_effect.write_json(tools.settings_path, {"python": input.flags.python}) | _is_ready],
) if {
	input.round == 3
}

answer := object.union(_details, {
	"ready": [1 | _is_ready] != [],
	"python": tools.python_name,
	"command": _next_command,
}) if {
	not runs
}

failed if answer.ready == false

_details := {"tool_status": tools.status, "install": tools.format_install_command(tools.missing_packages)} if {
	input.round == 2
} else := object.union(
	{"tool_status": input.memo, "install": null, "import_errors": _import_errors},
	{"pytest_output": _output | not _has_trial_passed},
)

_next_command := commands.next if {
	_is_ready
} else := commands.format_action("doctor", ["--python", tools.python_name])

_temporary_dir := ".test/raw/.doctor"

_trial_path := $"{_temporary_dir}/test_trial.py"

_junit_path := $"{_temporary_dir}/junit.xml"

default _sources := set()

_sources := object.keys(baseline.entries)

# The generated tests' directory is an argument only so that pytest loads its conftest.py files. pytest 7 derives a
# module's name from its path below --rootdir, which therefore must not start with a dot.
_trial_run := object.union(pytest_run, {"seconds": 120, "env": environment}) if {
	args := array.flatten([
		[_trial_path, $"--junit-xml={_junit_path}", $"--cov={_temporary_dir}", "--cov-report="],
		[$"--cov-config={_temporary_dir}/coveragerc", $"--rootdir={_temporary_dir}", "--confcutdir=."],
		[arg | files.exists(files.generated_dir); some arg in [files.generated_dir, "--ignore-glob=*/generated_unit/*"]],
	])
	request := {"test_path": files.generated_dir, "sources": _sources, "coverage_report": null}
	pytest_run := launcher.build_run(_temporary_dir, "testgen_pytest", args, request)
	environment := {
		"TESTGEN_PACKAGES": concat(" ", _package_names),
		"COVERAGE_FILE": launcher.absolute_path($"{_temporary_dir}/.coverage"),
	}
}

# The top-level packages. A module outside a package is not imported, since it may be a script.
_package_names contains name if {
	some directory in {ancestor | some source in _sources; some ancestor in filepath.ancestors(source)}
	_is_package(directory)
	every parent in filepath.ancestors(directory) {
		not _is_package(parent)
	}
	name := filepath.base(directory)
	regex.match(`^[\pL_][\pL\pN_]*$`, name)
}

_is_package(directory) if {
	directory != "."
	paths.is_file($"{directory}/__init__.py")
}

_tests := pytest.parse_junit(workspace.read_with(_junit_path, {"format": "xml", "optional": true}))

_has_trial_passed if {
	input.runs.trial.ending == "exited"
	input.runs.trial.exit_code in {0, 1}
	some test in _tests
	[test.name, test.status] == ["test_runs", "passed"]
}

_import_errors[name] := array.reverse(split(trim_space(test.traceback), "\n"))[0] if {
	some test in _tests
	test.status in {"failed", "error"}
	[[_, name]] := regex.find_all_string_submatch_n(`^test_imports\[(.*)\]$`, test.name, 1)
}

# A repository may have a package with optional dependencies, which the user can drop.
_is_ready if {
	_has_trial_passed
	count(_import_errors) < max([1, count(_package_names)])
}

_output := substring(output, max([0, count(output) - 2000]), -1) if {
	output := concat("", [input.runs.trial.stdout, input.runs.trial.stderr, object.get(input.runs.trial, "error", "")])
}
