# METADATA
# description: Builds the Python invocations of testgen.run from its flags.
package testgen.lib.invocation

import data.testgen.lib.commands
import data.testgen.lib.files
import data.testgen.lib.launcher
import data.testgen.lib.pytest
import data.testgen.lib.results
import data.testgen.lib.run

repo_root := files.clean_path(input.flags.repo_root)

default target_file := null

target_file := files.clean_path(input.flags.test_file)

default is_coverage_enabled := false

is_coverage_enabled if not input.flags.no_coverage

# The case ids of --only-cases that no test has in its comment.
unknown_case_ids := _requested_case_ids - {test.case_id | some [_, test] in _tests}

temporary_dir := $"{results.raw_dir}/tmp"

pytest_targets := sort({concat("::", array.flatten([_path_arg(file), test.classes, test.name])) |
	some [file, test] in _tests
	test.case_id in _requested_case_ids
}) if {
	_requested_case_ids != set()
} else := [_path_arg(_test_path)]

build_pytest_run(has_xdist) := build_python_run("testgen_pytest", args, {"coverage_report": _coverage_report}) if {
	args := array.flatten([
		pytest_targets,
		$"--junit-xml={_raw_file_arg("junit.xml")}",
		[option | is_coverage_enabled; some option in _coverage_options],
		[option | has_xdist; _is_parallel; some option in ["-n", input.flags.xdist_workers]],
	])
}

build_python_run(program, args, request) := object.union(
	launcher.build_run(temporary_dir, program, args, object.union(request, {
		"test_path": _test_path,
		"sources": _source_paths,
	})),
	{
		"folder": repo_root,
		"seconds": input.flags.timeout,
		"env": {"COVERAGE_FILE": launcher.absolute_path(_coverage_data_path)},
	},
)

_coverage_data_path := files.clean_path(object.get(input.flags, "cov_file", $"{temporary_dir}/.coverage"))

default _coverage_report := null

_coverage_report := launcher.absolute_path($"{results.raw_dir}/coverage.json") if is_coverage_enabled

_test_path := files.clean_path(object.get(input.flags, "test_file", input.flags.tests))

_source_paths contains path if some path, _ in run.entries

_source_paths contains path if some path, _ in results.load_sources(files.clean_path(input.flags.baseline))

_raw_file_arg(name) := _path_arg($"{results.raw_dir}/{name}")

# `path` as an argument of a process in repo_root. pytest would parse a leading "-" or "@" as an option or an options
# file.
_path_arg(path) := path if {
	repo_root == "."
	not regex.match(`^[-@]`, path)
} else := filepath.join(input.root, path)

_coverage_options := array.flatten([
	[concat("=", ["--cov", _path_arg(directory)]) | some directory in commands.parse_paths(input.flags.source_dirs)],
	["--cov-branch", "--cov-context=test", "--cov-report="],
	$"--cov-config={_path_arg($"{temporary_dir}/coveragerc")}",
	["--cov-append" | input.flags.cov_append],
])

_requested_case_ids := {id | some id in commands.parse_list(input.flags.only_cases)}

_test_files := [target_file] if {
	target_file != null
} else := [file.path | some file in workspace.find(input.flags.tests, "**/test_*.py")]

_tests := [[file, test] | some file in _test_files; some test in pytest.collect_tests(files.read_python(file))]

_is_parallel if {
	not input.flags.no_parallel
	count(_tests) >= input.flags.xdist_min_tests
}
