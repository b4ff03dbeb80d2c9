# METADATA
# description: Runs the delivered suite in round 1 of an action, and records the outcome in round 2.
package testgen.lib.suite_run

import data.testgen.lib.delivered_suite
import data.testgen.lib.files
import data.testgen.lib.launcher
import data.testgen.lib.owned_effect
import data.testgen.lib.pytest
import data.testgen.lib.run

process := object.union(pytest_run, {"folder": _repo_root, "seconds": input.flags.timeout}) if {
	input.round == 1
	delivered_suite.is_required
	delivered_suite.file_paths != []
	args := array.concat(
		[launcher.absolute_path(path) | some path in delivered_suite.file_paths],
		[$"--junit-xml={launcher.absolute_path(_junit_path)}"],
	)
	pytest_run := launcher.build_run(_temporary_dir, "testgen_pytest", args, {
		"test_path": files.generated_dir,
		"sources": object.keys(delivered_suite.entries),
		"coverage_report": null,
	})
}

start_effects := array.concat(
	[owned_effect.remove_path(_junit_path), owned_effect.remove_path(delivered_suite.record_path)],
	launcher.build_effects(_temporary_dir),
)

# The memo of round 1, so that an edit while pytest runs makes the record stale.
input_md5s := files.compute_md5s(delivered_suite.input_paths)

record := {
	"started_at": input.runs.suite.started_at,
	"md5": input.memo,
	"test_count": count(_tests),
	"error": _error,
	"failures": _failures,
}

default finish_effects := []

finish_effects := [
	owned_effect.remove_path(_temporary_dir),
	owned_effect.write_json(delivered_suite.record_path, record),
]

_temporary_dir := $"{delivered_suite.raw_dir}/tmp"

_junit_path := $"{delivered_suite.raw_dir}/junit.xml"

_tests := _read_tests(_junit_path)

_read_tests(path) := pytest.parse_junit(workspace.read_with(path, {"format": "xml", "optional": true}))

_own_raw_dirs := [directory |
	some source, entry in delivered_suite.entries
	directory := run.shards_path($"raw/{object.get(entry, "slug", run.default_slug(source))}")
]

default _repo_root := "."

_repo_root := min({doc.value.repo_root |
	some directory in _own_raw_dirs
	doc := workspace.read_with($"{directory}/run.json", {"optional": true})
})

# A test that fails in its own file's run, as one that shows a source bug does, already counts in that file's status.
_known_failures contains [test.classname, test.name] if {
	some directory in _own_raw_dirs
	some test in _read_tests($"{directory}/junit.xml")
	test.status in {"failed", "error"}
}

_failures := [{"test": name, "traceback": _take_tail(test.traceback)} |
	some test in _tests
	test.status in {"failed", "error"}
	not [test.classname, test.name] in _known_failures
	name := $"{test.classname}::{test.name}"
]

default _error := null

_error := $"pytest did not finish: {input.runs.suite.error}" if {
	input.runs.suite.ending != "exited"
} else := $"pytest exited with code {input.runs.suite.exit_code}: {output}" if {
	not _has_pytest_finished
	output := _take_tail(concat("", [input.runs.suite.stdout, input.runs.suite.stderr]))
}

# Exit code 5 means that the files contain no test.
_has_pytest_finished if {
	input.runs.suite.exit_code in {0, 1, 5}
	files.exists(_junit_path)
}

_take_tail(output) := substring(output, max([0, count(output) - 1000]), -1)
