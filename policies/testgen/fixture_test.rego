# METADATA
# description: >-
#   A finished, valid run of one source file, and functions that edit it. A location is a file path, optionally
#   followed by a JSON pointer: ".test/snapshot.json/files/tax.py".
package testgen.fixture_test

source_code := `def rate(amount):
    if amount < 0:
        raise ValueError(amount)
    return 0.2


def zero(): return 0
`

suite_code := `import pytest, tax

# CASE_ID: f1
def test_rate(): assert tax.rate(1) == 0.2

# CASE_ID: e1
def test_negative(): pytest.raises(ValueError, tax.rate, -1)

# CASE_ID: f1
def test_zero(): assert tax.zero() == 0
`

baseline := "test/generated_unit/test_cases.json"

process := "test/generated_unit/generate_process.json"

suite_path := "test/generated_unit/test_tax.py"

merged_state := "test/generated_unit/test_run_state.json"

report := "test/generated_unit/per_file_report.md"

merged_bugs := ".test/source_bugs.json"

snapshot := ".test/snapshot.json"

batch := ".test/claim_batch/first.json"

envelope := ".test/task_envelopes/tax_py.json"

state := ".test/state_shards/tax_py.json"

bugs := ".test/bug_shards/tax_py.json"

run_result := ".test/run_results/tax_py.json"

record := ".test/raw/tax_py/run.json"

coverage := ".test/raw/tax_py/coverage.json"

junit := ".test/raw/tax_py/junit.xml"

# The source's entries in the baseline, the process file, the state shard and the coverage report.
baseline_entry := $"{baseline}/files/tax.py"

entry := $"{process}/files/tax.py"

shard := $"{state}/files/tax.py"

file_coverage := $"{coverage}/files/tax.py"

status := $"{entry}/status"

result := $"{entry}/result"

config := $"{process}/coverage_config"

# The case of test_rate.
case := $"{shard}/functions/rate/cases/0"

claimed_at := "2026-03-02T09:00:00Z"

bug := {"file": "tax.py", "function": "rate", "case_id": "f1", "reason": "The rate is last year's."}

placeholder_bug := {"function": "NONE", "case_id": "NONE"}

source := {"file_md5": crypto.md5(source_code), "test_path": suite_path, "functions": {
	"rate": {"line_range": [1, 4], "dimensions": ["functional", "exception"], "func_md5": crypto.md5(_rate_source)},
	"zero": {"line_range": [7, 7], "dimensions": ["functional"]},
}}

pending := {"file_md5": crypto.md5(""), "test_path": "test/generated_unit/test_other.py", "status": "pending"}

passed_case(id, dimension, name) := {"id": id, "dimension": dimension, "test_name": name, "status": "passed"}

# Edits. Each is a list of JSON Patch operations.

put(location, value) := [{"op": "add", "path": _parse_location(location), "value": value}]

update(location, fields) := [put($"{location}/{key}", value)[0] | some key, value in fields]

remove(location) := [{"op": "remove", "path": _parse_location(location)}]

add_symlink(path, target) := put(path, {"link": target})

# Converts the run to one that the original scripts wrote.
legacy := array.flatten([remove(location) |
	some location in [$"{process}/managed_by", $"{process}/baseline_md5", snapshot, record, coverage, junit]
])

unmet := array.concat(put(status, "unmet"), put($"{result}/unmet_reasons", ["branch 50.0 < 80"]))

set_abandoned(reason) := update(entry, {"status": "abandoned", "abandon_reason": reason})

# A run that stopped while pytest collected the tests.
broken_run := array.flatten([put($"{run_result}/return_code", 3), remove(coverage), remove(junit)])

# Replaces the JUnit report. Each entry is [class, name, child element or ""].
set_junit(entries) := put(junit, _format_junit(entries))

# Replaces the JUnit report with one in which only test_rate has a child element.
set_rate_outcome(child) := set_junit([["", "test_rate", child], ["", "test_negative", ""], ["", "test_zero", ""]])

set_coverage(executed, missing, taken, missed) := put(
	file_coverage,
	_build_file_coverage(executed, missing, taken, missed),
)

# The raise on line 3 never ran: 4 of 5 statements, 1 of 2 branches.
gap := set_coverage([1, 2, 4, 7], [3], [[2, 4]], [[2, 3]])

# The workspace after `edits`, which may be nested in lists.
build_files(edits) := {path: _format_content(value) |
	some path, value in json.patch(_valid_run, array.flatten(array.flatten(edits)))
}

# Rule `id` has no findings on the valid run. For each row of [edits, locations], it has findings at exactly those
# locations, which may also be "path:line".
assert_findings(id, rows) if {
	every row in array.concat([[[], []]], rows) {
		files := build_files(row[0])
		expected := [_resolve_line(files, location) | some location in row[1]]
		count(expected) == count(row[1])
		sort(testing.places($"testgen/{id}", files)) == sort(expected)
	}
}

# The rules of all gates that have findings after `edits`.
fired_rules(edits) := {trim_prefix(split(line, " ")[0], "testgen/") | some line in testing.report(build_files(edits))}

_rate_source := concat("\n", array.slice(split(source_code, "\n"), 0, 4))

_baseline := {"files": {"tax.py": source}}

_cases := {
	"rate": {"cases": [passed_case("f1", "functional", "test_rate"), passed_case("e1", "exception", "test_negative")]},
	"zero": {"cases": [passed_case("f1", "functional", "test_zero")]},
}

_task := {"source_path": "tax.py", "paths": {"slug": "tax_py", "state_shard": state, "bug_shard": bugs}}

_valid_run := {
	"tax.py": source_code,
	"NOTES": "Rates change in April.\n",
	suite_path: suite_code,
	baseline: _baseline,
	process: {
		"managed_by": "evaluate",
		"baseline_md5": crypto.md5(_format_content(_baseline)),
		"coverage_config": {},
		"files": {"tax.py": object.union(source, {
			"status": "completed", "claimed_at": claimed_at,
			"claim_round": 1, "attempt_count": 0, "effective_attempt_count": 1,
			"result": {"unmet_reasons": [], "objective_blocker": false, "iterations_used": 2},
		})},
	},
	snapshot: {"files": {"tax.py": crypto.md5(source_code), "NOTES": crypto.md5("Rates change in April.\n")}},
	batch: {"claimed_at": claimed_at, "circuit_break": false, "files": [_task]},
	envelope: object.union(_task, {"scope_sources": ["tax.py"], "source_snippets": {"rate": {"mode": "sighted"}}}),
	state: {"last_round": 2, "files": {"tax.py": {"file_md5_at_gen": crypto.md5(source_code), "functions": _cases}}},
	bugs: {"bugs": []},
	run_result: {
		"return_code": 0, "generated_at": "2026-03-02T09:05:00Z", "md5_drifts": [],
		"tests": [{"classname": "test.generated_unit.test_tax", "name": name, "status": "passed"} |
			some name in ["test_rate", "test_negative", "test_zero"]
		],
		"coverage": {"tax.py": {"covered_statements": 5, "total_statements": 5, "covered_branches": 2, "total_branches": 2}},
	},
	record: {
		"started_at": "2026-03-02T09:05:00Z",
		"md5": {"tax.py": crypto.md5(source_code), suite_path: crypto.md5(suite_code)},
	},
	coverage: {
		"meta": {"branch_coverage": true},
		"files": {"tax.py": _build_file_coverage([1, 2, 3, 4, 7], [], [[2, 3], [2, 4]], [])},
	},
	junit: _format_junit([["", "test_rate", ""], ["", "test_negative", ""], ["", "test_zero", ""]]),
	merged_state: {
		"files": {"tax.py": {"functions": _cases}},
		"summary": {"total_cases": 3, "passed": 3, "failed": 0, "source_bugs": 0},
	},
	merged_bugs: {"bugs": []},
	report: "# 单元测试总结报告\n\n`tax.py` is completed.\n",
}

_build_file_coverage(executed, missing, taken, missed) := {
	"executed_lines": executed, "missing_lines": missing, "executed_branches": taken, "missing_branches": missed,
	"summary": {
		"covered_lines": count(executed), "missing_lines": count(missing),
		"num_statements": count(executed) + count(missing),
		"covered_branches": count(taken), "missing_branches": count(missed),
		"num_branches": count(taken) + count(missed),
	},
}

_format_junit(entries) := $"<testsuites><testsuite>{concat("\n", elements)}</testsuite></testsuites>" if {
	elements := [element |
		some [class, name, child] in entries
		classname := trim_suffix($"test.generated_unit.test_tax.{class}", ".")
		element := $`<testcase classname="{classname}" name="{name}">{child}</testcase>`
	]
}

# JSON is written with one value per line, so a finding's line identifies the value.
_format_content(value) := value if {
	is_string(value)
} else := value if {
	value.link
} else := json.marshal_with_options(value, {"pretty": true})

_parse_location(location) := array.concat([$"{path}.json"], tokens) if {
	[path, rest] := split(location, ".json/")
	tokens := [_parse_pointer_token(part) | some part in split(rest, "/")]
} else := [location]

_parse_pointer_token(part) := to_number(part) if {
	regex.match(`^\d+$`, part)
} else := replace(part, "~1", "/")

_resolve_line(files, location) := location if {
	contains(location, ":")
} else := $"{location}:1" if {
	not contains(location, ".json/")
} else := $"{pointer[0]}:{position.line}" if {
	pointer := _parse_location(location)
	doc := document.parse(files[pointer[0]], {"format": "json"})
	position := document.place(doc, array.slice(pointer, 1, count(pointer)))
}
