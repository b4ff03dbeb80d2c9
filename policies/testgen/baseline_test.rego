package testgen.baseline_test

import data.testgen.fixture_test as fx

_rate := $"{fx.baseline_entry}/functions/rate"

_test_path := $"{fx.baseline_entry}/test_path"

_vendored := fx.put($"{fx.baseline}/files/vendor~1x.py", {})

test_a_valid_run_has_no_findings if testing.report(fx.build_files([])) == []

test_only_baseline_is_checked_before_init if {
	testing.report({fx.baseline: json.marshal({"files": {"tax.py": fx.source}}), ".coverage": ""}) == []
	testing.report({fx.baseline: "{}"}) == [$"testgen/baseline/format {fx.baseline}:1"]
}

test_missing if fx.assert_findings("baseline/missing", [
	[fx.remove(fx.baseline), [fx.process]],
	[fx.put($"{fx.process}/baseline_ref", "test/other.json"), [$"{fx.process}/baseline_ref"]],
	[fx.put($"{fx.process}/baseline_ref", $"./{fx.baseline}"), []],
])

test_format if fx.assert_findings("baseline/format", [
	[fx.put($"{fx.baseline}/files", []), [$"{fx.baseline}/files"]],
	[fx.remove($"{fx.baseline_entry}/file_md5"), [fx.baseline_entry]],
	[fx.put($"{_rate}/line_range", [0, 4]), [$"{_rate}/line_range/0"]],
	[fx.put($"{_rate}/line_range", [5, 4]), [$"{_rate}/line_range"]],
	[fx.put($"{_rate}/line_range", [1]), [$"{_rate}/line_range"]],
	[fx.put($"{_rate}/dimensions", ["speed"]), [$"{_rate}/dimensions/0"]],
	[fx.put($"{fx.baseline}/files/..~1x.py", fx.source), [$"{fx.baseline}/files/..~1x.py"]],
	[fx.put($"{fx.baseline}/files/~1x.py", fx.source), [$"{fx.baseline}/files/~1x.py"]],
	[fx.put($"{fx.baseline}/files/a..b.py", fx.source), []],
	[fx.put($"{_rate}/owner", "accounts"), []],
])

test_format_of_the_configuration if {
	config := $"{fx.baseline}/coverage_config"
	fx.assert_findings("baseline/format", [
		[fx.put(config, {"branch_threshold": 100.1}), [$"{config}/branch_threshold"]],
		[fx.put(config, {"no_progress_rounds": 0}), [$"{config}/no_progress_rounds"]],
		[fx.put(config, {"branch_threshold": 0, "statement_threshold": 100}), []],
	])
}

test_only_entries_in_scope_are_checked if {
	excluded := fx.put($"{fx.baseline}/coverage_config", {"exclude_dirs": ["vendor"]})
	missing := [$"{fx.baseline}/files/vendor~1x.py" | some _ in ["file_md5", "test_path", "functions"]]
	fx.assert_findings("baseline/format", [
		[fx.put($"{fx.baseline}/files/x.cpp", 1), []],
		[[_vendored, fx.put($"{fx.config}/exclude_dirs", ["vendor/"])], []],
		[[_vendored, fx.put($"{fx.config}/exclude_dirs", ["vend"])], missing],
		[[_vendored, excluded, fx.remove(fx.process)], []],
		[[_vendored, excluded], missing],
	])
}

test_test_path_outside if fx.assert_findings("baseline/test-path-outside", [
	[fx.put(_test_path, "tests/test_tax.py"), [_test_path]],
	[fx.put(_test_path, "test/../test_tax.py"), [_test_path]],
	[fx.put(_test_path, "test"), [_test_path]],
	[[fx.put(_test_path, "test/up/new/test_tax.py"), fx.add_symlink("test/up", "..")], [_test_path]],
	[fx.put(_test_path, ".test/new/test_tax.py"), []],
])

test_test_path_collision if {
	other := $"{fx.baseline}/files/vat.py"
	fx.assert_findings("baseline/test-path-collision", [
		[fx.put(other, fx.source), [$"{other}/test_path"]],
		[[fx.put(other, fx.source), fx.put(_test_path, $"./{fx.suite_path}")], [$"{other}/test_path"]],
		[fx.put($"{fx.baseline}/files/tax.cpp", fx.source), []],
	])
}

test_invalid_baseline_skips_dependent_rules if {
	fx.fired_rules(fx.put(fx.baseline, "{")) == {"core/input/unreadable", "boundary/baseline-modified"}
	fx.fired_rules(fx.remove(fx.baseline)) == {"baseline/missing"}
	fx.fired_rules([fx.remove(fx.baseline), fx.remove($"{fx.entry}/functions")]) == {"baseline/missing"}
}
