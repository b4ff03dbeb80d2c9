package testgen.do.init_test

import data.testgen.calls_test as call
import data.testgen.fixture_test as fx

_function_source := "def f():\n    return 1\n"

_scanned_files(flags, files) := call.read_json(call.run_action("scan", flags, files), fx.baseline).files

_uninitialized_run(edits) := fx.build_files([fx.remove(fx.process), fx.remove(fx.snapshot), array.flatten(edits)])

test_scan_chooses_files if {
	excluded := [
		"test/a.py", "pkg/tests/a.py", ".tool/a.py", "pkg/.x/y/a.py", "venv/a.py", "pkg/node_modules/a.py",
		"pkg/test_a.py", "conftest.py", "a.pyi",
	]
	included := {"a.py", ".a.py", "test.py", "pkg/__init__.py", "pkg/gen/a.py", "pkg2/a_test.py", "x, y/中.py"}
	files := object.union({path: _function_source | some path in array.concat(excluded, sort(included))}, {
		"empty.py": "", "plain.py": "class A:\n    x = lambda: 1\n", "bad.py": "def f(:\n", "old.py": "print 'a'\n",
	})
	every row in [
		[{}, included],
		[{"source-dirs": "./pkg/, pkg2", "exclude-dirs": "pkg/gen"}, {"pkg/__init__.py", "pkg2/a_test.py"}],
		[{"source-dirs": "$ROOT/x, y"}, {"x, y/中.py"}],
	] {
		object.keys(_scanned_files(row[0], files)) == row[1]
	}
	_scanned_files({}, files)["x, y/中.py"].test_path == "test/generated_unit/x, y/test_中.py"
	call.assert_actions("scan", [
		[{}, files, {"file_count": 7, "function_count": 7, "skipped": ["bad.py", "old.py"]}],
		[{"source-dirs": "absent"}, files, call.refusal("no-sources")],
		[{}, {fx.baseline: ""}, call.refusal("baseline-exists")],
		[{}, {"a.py": _function_source, "test": {"link": "."}}, call.refusal("outside-boundary")],
	])
}

test_scan_refuses_sources_of_a_nested_run if {
	files := {"a.py": _function_source, "shop/pkg/b.py": _function_source, $"shop/{fx.baseline}": "{}"}
	answer := call.run_action("scan", {}, files).answer
	answer.error == "baseline-exists"
	regex.match(`^evaluate ask testgen\.next --root .*/shop'?$`, answer.command)
	call.assert_actions("scan", [[{"exclude-dirs": "shop"}, files, {"file_count": 1}]])
}

test_scan_describes_functions if {
	functions := _scanned_files({}, {"a.py": `@overload
def f(x: int): ...
@cache
def f(x):
    def inner(): pass
    raise x
class A:
    async def m(self):
        "Later."
    def n(self):
        try: pass
        finally: pass
`})["a.py"].functions
	{key: [function.line_range, function.signature, count(function.dimensions), function.test_optional] |
		some key, function in functions
	} == {
		"f": [[4, 6], "f(x)", 3, false],
		"A.m": [[8, 9], "m(self)", 2, true],
		"A.n": [[10, 12], "n(self)", 3, false],
	}
}

test_line_endings_change_only_the_file_md5 if {
	every source in [
		_function_source, replace(_function_source, "\n", "\r\n"),
		replace(_function_source, "\n", "\r"), concat("", ["\ufeff", _function_source]),
	] {
		scanned := call.run_action("scan", {}, {"a.py": source})
		entry := call.read_json(scanned, fx.baseline).files["a.py"]
		[entry.file_md5, entry.functions.f.func_md5] == [crypto.md5(source), crypto.md5(trim_space(_function_source))]
		prepared := call.run_action("prepare-shard", {"file": "a.py"}, call.run_action("init", {}, scanned.files).files)
		envelope := call.read_json(prepared, ".test/task_envelopes/a_py.json")
		envelope.source_snippets.f.text == "    1  def f():\n    2      return 1"
	}
}

test_init_writes_a_managed_run if {
	config := {"branch_threshold": 70, "statement_threshold": 60, "exclude_dirs": ["gen/"]}
	flags := {"branch-threshold": 0, "statement-threshold": 60, "shards-root": "test/work/", "max-iterations": 2}
	result := call.run_action("init", flags, _uninitialized_run([
		fx.remove(fx.suite_path),
		fx.put($"{fx.baseline}/coverage_config", config),
		fx.update($"{fx.baseline}/files", {"a.cpp": null, "gen~1a.py": null}),
		fx.add_symlink("latest", "NOTES"), fx.put("venv/a", ""),
	]))
	result.changed == {fx.process, "test/work/snapshot.json"}
	call.has_fields(result.answer, {"created": true, "file_count": 1, "max_iterations": 2, "coverage_config": {
		"statement_threshold": 60, "branch_threshold": 0, "function_threshold": 100,
		"mutation_threshold": 60, "no_progress_rounds": 2, "per_function_max_iterations": 3, "exclude_dirs": ["gen/"],
	}})
	process := call.read_json(result, fx.process)
	call.has_fields(process, {"managed_by": "evaluate", "baseline_md5": crypto.md5(result.files[fx.baseline])})
	call.saved_entry(result, "tax.py") == object.union(fx.source, {
		"slug": "tax_py", "status": "pending", "claim_round": 0, "attempt_count": 0, "effective_attempt_count": 0,
		"last_error_category": null, "last_attempt_at": null, "abandon_reason": null, "result": null,
	})
	call.read_json(result, "test/work/snapshot.json").files == {
		"tax.py": crypto.md5(fx.source_code), "NOTES": crypto.md5(result.files.NOTES),
		"latest": "link:NOTES",
	}
}

test_init_assigns_distinct_slugs if {
	long := concat("", ["x" | some _ in numbers.range(1, 197)])
	hashed := {"a/b.py": "a_b_py", "A_b.py": "A_b_py", "甲.py": "py", "乙.py": "py", $"{long}x.py": $"{long}x_p"}
	slugs := object.union(
		{path: $"{base}_{substring(crypto.md5(path), 0, 8)}" | some path, base in hashed},
		{"_c/--d.py": "c_d_py", $"{long}.py": $"{long}_py"},
	)
	result := call.run_action(
		"init",
		{},
		call.run_action("scan", {}, {path: _function_source | some path, _ in slugs}).files,
	)
	{path: entry.slug | some path, entry in call.read_json(result, fx.process).files} == slugs
}

test_init_refusals_in_order if {
	force := {"force": true}
	[drift, bad] := [fx.remove("tax.py"), fx.put($"{fx.baseline_entry}/test_path", "tests/test_tax.py")]
	call.assert_actions("init", [
		[{"output": "plan.json"}, {}, call.refusal("outside-boundary")],
		[{"output": fx.baseline, "force": true}, _uninitialized_run([]), call.refusal("outside-boundary")],
		[{"shards-root": "work"}, _uninitialized_run([]), call.refusal("outside-boundary")],
		[{"shards-root": "test"}, _uninitialized_run([]), call.refusal("outside-boundary")],
		[force, call.unsettled_run([drift, fx.remove(fx.baseline)]), call.refusal("no-baseline")],
		[force, call.unsettled_run([drift, bad]), {"error": "bad-baseline", "rules": ["testgen/baseline/test-path-outside"]}],
		[{}, {fx.baseline: "{"}, {"error": "bad-baseline", "rules": ["core/input/unreadable"]}],
		[{}, {fx.baseline: "null"}, {"error": "bad-baseline", "rules": ["testgen/baseline/format"]}],
		[force, call.unsettled_run([drift]), {"error": "source-drift", "files": ["tax.py"]}],
		[force, call.unsettled_run([]), call.refusal("still-running")],
		[force, fx.build_files([fx.put(fx.process, "{")]), {"created": true}],
		[{}, {fx.baseline: `{"files": {}, "coverage_config": null}`}, {"created": true, "file_count": 0}],
		[{"output": "test/a.json"}, call.unsettled_run([]), call.refusal("run-open")],
		[
			{"output": "test/a b.json"},
			_uninitialized_run([]),
			{"command": "evaluate ask testgen.next --process 'test/a b.json'"},
		],
	])
}

test_only_a_flag_lowers_a_threshold if {
	lowered := _uninitialized_run([fx.put($"{fx.baseline}/coverage_config", {"branch_threshold": 70})])
	call.assert_actions("init", [
		[{}, lowered, {"error": "threshold-lowered", "command": "evaluate do testgen.init --branch-threshold 70"}],
		[{"branch-threshold": 70}, lowered, {"created": true}],
	])
}

test_raised_threshold_persists_after_close if {
	closed := call.run_action(
		"close",
		{},
		fx.build_files([fx.put(fx.config, {"statement_threshold": 95, "branch_threshold": 10})]),
	)
	started := call.run_action("init", {}, call.run_action("scan", {}, closed.files).files)
	call.has_fields(started.answer.coverage_config, {"statement_threshold": 95, "branch_threshold": 80})
	with_old_baseline := object.union(closed.files, object.filter(fx.build_files([]), [fx.baseline]))
	call.assert_actions("init", [[{}, with_old_baseline, call.refusal("threshold-lowered")]])
}

test_a_new_run_reuses_only_an_unedited_test_file if {
	closed := call.run_action("close", {}, fx.build_files([])).files
	every row in [[fx.suite_code, fx.suite_path], [$"{fx.suite_code}# edited\n", "test/generated_unit/test_tax-2.py"]] {
		started := call.run_action(
			"init",
			{},
			call.run_action("scan", {}, object.union(closed, {fx.suite_path: row[0]})).files,
		)
		call.saved_entry(started, "tax.py").test_path == row[1]
		{path |
			some path, _ in call.read_json(started, fx.snapshot).files
			path == fx.suite_path
		} == {fx.suite_path} - {row[1]}
	}
	restarted := call.run_action("init", {"force": true}, fx.build_files([fx.remove(fx.record), fx.remove(fx.state)]))
	call.saved_entry(restarted, "tax.py").test_path == fx.suite_path
	call.saved_entry(
		call.run_action("init", {}, _uninitialized_run([fx.remove(fx.record)])),
		"tax.py",
	).test_path == fx.suite_path
}

test_init_does_not_modify_existing_run if {
	every edits in [[fx.remove(fx.baseline)], [fx.put(fx.process, "{")]] {
		result := call.run_action("init", {}, call.unsettled_run(edits))
		[result.answer.created, result.changed, result.failed] == [false, set(), false]
	}
}

test_configure if {
	fields := {"coverage_config": {"branch_threshold": 10, "mine": 1}, "max_iterations": 3}
	result := call.run_action("configure", {"statement-threshold": 87.5}, call.build_run_with({"a.py": {}}, fields))
	call.has_fields(result.answer.coverage_config, {"statement_threshold": 87.5, "branch_threshold": 10, "mine": 1})
	call.has_fields(call.read_json(result, fx.process), {
		"coverage_config": result.answer.coverage_config,
		"max_iterations": 3,
	})
	call.assert_actions("configure", [
		[{"max-iterations": 1}, call.build_run({}), {"max_iterations": 1}],
		[{}, call.build_run({"a.py": call.released_entry("crash", 1)}), call.refusal("already-started")],
	])
}

test_close if {
	result := call.run_action("close", {}, fx.build_files([]))
	directory := $".test/closed/{call.now}"
	result.changed == {fx.baseline, fx.process, $"{directory}/test_cases.json", $"{directory}/generate_process.json"}
	result.files[$"{directory}/generate_process.json"] == fx.build_files([])[fx.process]
	call.ask_decision("next", {}, result.files).next == "scan"
	call.assert_actions("close", [
		[{}, fx.build_files([fx.legacy]), {"closed": directory}],
		[{}, call.unsettled_run([]), {"error": "not-passing", "rules": ["testgen/process/unfinished"]}],
		[{}, fx.build_files([fx.remove(fx.bugs)]), {"rules": ["testgen/shard/artifact-missing"]}],
		[{}, fx.build_files([fx.put("new", "")]), {"rules": ["testgen/boundary/outside-created"]}],
	])
}
