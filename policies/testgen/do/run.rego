# METADATA
# description: >-
#   Probes the tools, runs pytest, then runs the mutants. The memo is the current content of run.json.
package testgen.do.run

import data.testgen.lib.baseline
import data.testgen.lib.commands
import data.testgen.lib.files
import data.testgen.lib.invocation
import data.testgen.lib.launcher
import data.testgen.lib.mutation_run
import data.testgen.lib.owned_effect
import data.testgen.lib.refusals
import data.testgen.lib.results
import data.testgen.lib.run_summary
import data.testgen.lib.shard_fill
import data.testgen.lib.tools

refusal := _flag_refusal if input.round == 1

# regal ignore:rule-name-repeats-package
runs := tools.build_probes(invocation.repo_root) if {
	input.round == 1
} else := {"pytest": invocation.build_pytest_run(tools.status.xdist)} if {
	input.round == 2
	not memo.error
} else := {"mutation": mutation_run.python_run} if {
	input.round == 3
	memo.exit_code in {0, 1}
	not memo.partial
}

memo := object.union(_initial_record, _tool_error) if {
	input.round == 2
} else := object.union(input.memo, _exit_fields) if {
	input.round == 3
} else := object.union(input.memo, _mutation_fields) if {
	input.round == 4
} else := input.memo

effects := [owned_effect.remove_path(results.raw_dir)] if {
	input.round == 1
} else := array.concat([_record_effect], launcher.build_effects(invocation.temporary_dir)) if {
	runs
} else := array.flatten([
	_cleanup_effects, _record_effect, results.build_effects(_run_result),
	shard_fill.build_effects(_run_result, memo),
])

answer := run_summary.build(_run_result)

failed if answer.return_code != 0

_run_result := result if {
	not runs
	result := results.run_result with results.record as memo
}

_flag_refusal := result if {
	result := results.output_refusal
} else := result if {
	result := refusals.check_output(input.flags.cov_file)
} else := refusals.build("not-coverage-data", $"--cov-file would replace {min(_overwritten_paths)}") if {
	_overwritten_paths != set()
} else := refusals.no_run if {
	_baseline_flag == null
	refusals.no_run
} else := refusals.build("no-baseline", $"there is no usable baseline at {_baseline_flag}") if {
	_baseline_flag != null
	not baseline.outline
} else := refusals.build("unknown-file", $"{text.show(min(unknown))} is not a source of this run") if {
	unknown := _scope - object.keys(_sources)
	unknown != set()
} else := refusals.build("unknown-case", $"no test has the case id {text.show(min(invocation.unknown_case_ids))}") if {
	input.flags.only_cases
	invocation.unknown_case_ids != set()
}

# coverage.py itself replaces --cov-file and erases each FILE.*, so no effect protects these.
_overwritten_paths contains file.path if {
	data_file := files.resolve_path(input.flags.cov_file)
	filepath.dir(data_file) != results.raw_dir
	some file in workspace.inventory(filepath.dir(data_file), ["*/*"])
	startswith($"{file.path}.", $"{data_file}.")
	file.size > 0
	not _is_coverage_data(file.path)
}

_is_coverage_data(path) if regex.match(`(?s)^SQLite format 3.*coverage_schema`, files.read_text(path))

default _baseline_flag := null

_baseline_flag := files.clean_path(input.flags.baseline)

_sources := results.load_sources(_baseline_flag)

_scope := requested if {
	requested := {path | some path in commands.parse_paths(input.flags.scope_sources)}
	requested != set()
} else := object.keys(_sources)

_initial_record := object.union({"baseline": _baseline_flag | _baseline_flag != null}, {
	"started_at": input.now,
	"test_file": invocation.target_file,
	"scope_sources": sort(_scope),
	"md5": files.compute_md5s((_scope | {invocation.target_file}) - {null}),
	"partial": true in {
		invocation.target_file == null, input.flags.no_coverage, input.flags.cov_append,
		"only_cases" in object.keys(input.flags),
	},
	"exit_code": null,
	"tool_status": tools.status,
	"repo_root": invocation.repo_root,
	"with_coverage": invocation.is_coverage_enabled,
})

default _tool_error := {}

_tool_error := {"error": $"{tools.python_name} cannot start: {input.runs.pytest.error}"} if {
	input.runs.pytest.ending == "not-started"
} else := {"error": message} if {
	packages := [name |
		some name in tools.missing_packages
		true in {name == "pytest", invocation.is_coverage_enabled}
	]
	packages != []
	message := $"{tools.python_name} lacks {concat(", ", packages)}; run {tools.format_install_command(packages)}"
}

_exit_fields := {"exit_code": input.runs.pytest.exit_code, "output": _output_tail(input.runs.pytest)} if {
	input.runs.pytest.ending == "exited"
} else := {"error": $"pytest did not finish: {input.runs.pytest.error}"}

default _mutation_fields := {}

_mutation_fields := {"mutation_error": input.runs.mutation.error} if {
	input.runs.mutation.ending != "exited"
} else := {"mutation_error": _output_tail(input.runs.mutation)} if {
	input.runs.mutation.exit_code != 0
}

_output_tail(process) := substring(output, max([0, count(output) - 2000]), -1) if {
	output := concat("", [process.stdout, process.stderr])
}

_record_effect := owned_effect.write_json(results.record_path, memo)

_cleanup_effects := [owned_effect.remove_path(path) | some path in _temporary_paths]

_temporary_paths contains invocation.temporary_dir

_temporary_paths contains path if {
	path := files.clean_path(input.flags.cov_file)
	filepath.dir(path) == results.raw_dir
}
