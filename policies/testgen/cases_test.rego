package testgen.cases_test

import data.testgen.fixture_test as fx

# Appends `lines` to the test file, starting at line 11.
_append_lines(lines) := fx.put(fx.suite_path, concat("", [fx.suite_code, concat("\n", lines), "\n"]))

_test_line(number) := $"{fx.suite_path}:{number}"

_set_test_name(name) := fx.put($"{fx.case}/test_name", name)

_set_case_status(status) := fx.put($"{fx.case}/status", status)

_bug := $"{fx.bugs}/bugs/0"

_failed := fx.set_rate_outcome("<failure/>")

# A second test_rate, on line 13.
_in_class := _append_lines(["class TestTax:", "    # CASE_ID: f2", "    def test_rate(self): assert tax"])

test_test_file_missing if {
	fx.assert_findings("cases/test-file-missing", [[fx.remove(fx.suite_path), [fx.suite_path]]])
	fx.fired_rules(fx.remove(fx.suite_path)) == {"cases/test-file-missing", "evidence/stale"}
}

test_unreadable_test_file_skips_dependent_rules if {
	fx.fired_rules(_append_lines(["def ("])) == {"core/input/unreadable", "evidence/stale"}
	fx.fired_rules(fx.put(fx.junit, "<testsuites>")) == {"core/input/unreadable"}
}

test_case_id_comments_survive_crlf_and_bom if {
	saved := concat("", ["\ufeff", replace(trim_prefix(fx.suite_code, "import pytest, tax\n\n"), "\n", "\r\n")])
	fx.fired_rules([fx.put(fx.suite_path, saved), fx.put($"{fx.record}/md5", {fx.suite_path: crypto.md5(saved)})]) == set()
}

test_test_missing if fx.assert_findings("cases/test-missing", [
	[_set_test_name("test_rat"), [fx.case]],
	[_set_test_name("TestTax::test_rate"), [fx.case]],
	[[_in_class, _set_test_name("TestVat.test_rate")], [fx.case]],
	[[_in_class, _set_test_name("TestTax.test_rate")], []],
	[[_in_class, _set_test_name($"{fx.suite_path}::TestTax::test_rate[a::b]")], []],
	[_set_test_name($"{fx.suite_path}::test_rate[0.5]"), []],
	[[_set_test_name("test_later"), _set_case_status("pending")], []],
	[[_set_test_name("test_later"), _set_case_status("skipped")], []],
])

test_collection_matches_pytest if fx.assert_findings("cases/unrecorded-test", [
	[_append_lines(["async def testing(): pass"]), [_test_line(11)]],
	[_append_lines(["class TestA:", "    class TestB:", "        def test_a(self): pass"]), [_test_line(13)]],
	[_append_lines(["class A(unittest.TestCase): pass", "class B(A):", "    def test_a(self): pass"]), [_test_line(13)]],
	[_append_lines(["class Helper:", "    def test_a(self): pass"]), []],
	[_append_lines(["def helper():", "    def test_a(): pass"]), []],
	[_append_lines(["@pytest.fixture(scope='module')", "def test_a(): pass", "@fixture", "def test_b(): pass"]), []],
])

test_case_id_comment if fx.assert_findings("cases/case-id-comment", [
	[_append_lines(["@mark", "def test_a(): pass"]), [_test_line(12)]],
	[_append_lines(["# CASE_ID: a", "x = 1", "def test_a(): pass"]), [_test_line(13)]],
	[_append_lines(["# CASE_ID: a", "class TestA:", "    def test_a(self): pass"]), [_test_line(13)]],
	[_append_lines(["x = '''", "# CASE_ID: a'''", "def test_a(): pass"]), [_test_line(13)]],
	[_append_lines(["#CASE_ID:a-1", "", "# Why.", "@mark(", "    1,", ")", "def test_a(): pass"]), []],
	[_append_lines(["@mark", "# CASE_ID: a", "def test_a(): pass"]), []],
	[_append_lines(["def helper():", "    pass", "# CASE_ID: a", "def test_a(): pass"]), []],
	[_in_class, []],
])

test_case_id_mismatch if fx.assert_findings("cases/case-id-mismatch", [
	[fx.put($"{fx.case}/id", "f2"), [fx.case]],
	[[_in_class, _set_test_name("TestTax::test_rate")], [fx.case]],
	[_in_class, []],
	[[_append_lines(["# CASE_ID: f1", "# CASE_ID: f2", "def test_a(): pass"]), _set_test_name("test_a")], [fx.case]],
	[[_append_lines(["def test_a(): pass"]), _set_test_name("test_a")], []],
])

test_passed_but_not if {
	others := [["", "test_negative", ""], ["", "test_zero", ""]]
	in_class := fx.set_junit(array.concat(others, [["", "test_rate", "<failure/>"], ["TestTax", "test_rate", ""]]))
	fx.assert_findings("cases/passed-but-not", [
		[_failed, [fx.case]],
		[fx.set_rate_outcome("<skipped/>"), [fx.case]],
		[fx.set_rate_outcome("<system-out>failure</system-out>"), []],
		[fx.set_junit(others), [fx.case]],
		[fx.set_junit(array.concat(others, [["", "test_rate[1]", ""], ["", "test_rate[2]", "<error/>"]])), [fx.case]],
		[fx.set_junit(array.concat(others, [["", "test_rate[a.b]", ""], ["", "test_rate[2]", "<skipped/>"]])), []],
		[in_class, [fx.case]],
		[[in_class, _in_class], []],
		[[_failed, _set_case_status("failed")], []],
		[[fx.legacy, fx.put($"{fx.run_result}/tests/0/status", "failed")], [fx.case]],
		[fx.put($"{fx.run_result}/tests/0/status", "failed"), []],
		[fx.broken_run, [fx.case, $"{fx.shard}/functions/rate/cases/1", $"{fx.shard}/functions/zero/cases/0"]],
	])
}

test_bug_unrecorded if fx.assert_findings("cases/bug-unrecorded", [
	[_set_case_status("source_bug"), [fx.case]],
	[[_set_case_status("source_bug"), fx.put(fx.bugs, "")], [fx.case]],
	[[_set_case_status("source_bug"), fx.put(_bug, object.union(fx.bug, {"function": "zero"}))], [fx.case]],
	[[_set_case_status("source_bug"), fx.put(_bug, fx.bug)], []],
	[[_set_case_status("source_bug"), fx.remove(fx.bugs)], []],
	[_set_case_status("failed_persistent"), []],
])

test_shadowed_test if fx.assert_findings("cases/shadowed-test", [
	[_append_lines(["def test_rate(): pass"]), [_test_line(11)]],
	[_append_lines(["class TestA:", "    def test_a(self): pass", "    def test_a(self): pass"]), [_test_line(13)]],
	[_in_class, []],
	[_append_lines(["if tax:", "    def test_a(): pass", "else:", "    def test_a(): pass"]), []],
])

test_bug_but_passes if fx.assert_findings("cases/bug-but-passes", [
	[_set_case_status("source_bug"), [fx.case]],
	[[_set_case_status("source_bug"), _failed], []],
	[[_set_case_status("source_bug"), fx.set_rate_outcome("<skipped/>")], []],
])

test_bug_without_case if fx.assert_findings("cases/bug-without-case", [
	[[fx.put(_bug, fx.bug), fx.put(_bug, fx.placeholder_bug)], [$"{fx.bugs}/bugs/1"]],
	[[fx.put(_bug, fx.bug), _set_case_status("source_bug")], []],
	[[fx.put(_bug, fx.bug), _set_case_status("failed_persistent")], []],
	[[fx.put(_bug, fx.bug), fx.remove(fx.state)], []],
])

test_dimension_uncovered if fx.assert_findings("cases/dimension-uncovered", [
	[fx.remove(fx.case), [$"{fx.shard}/functions/rate"]],
	[fx.remove($"{fx.shard}/functions/zero"), [$"{fx.shard}/functions"]],
	[[fx.remove(fx.case), fx.put($"{fx.entry}/functions/rate/test_optional", true)], []],
	[[fx.remove(fx.case), fx.remove($"{fx.entry}/functions")], [$"{fx.shard}/functions/rate"]],
])

test_unrecorded_test if fx.assert_findings("cases/unrecorded-test", [
	[fx.remove(fx.case), [_test_line(4)]],
	[[_in_class, _set_test_name("TestTax::test_rate")], [_test_line(4)]],
	[_in_class, []],
])

test_no_assertion if fx.assert_findings("cases/no-assertion", [
	[_append_lines(["def test_a(): tax.rate(1)", "def test_b(): assert True"]), [_test_line(11), _test_line(12)]],
	[_append_lines(["def test_a(): failing('assert x')  # assert x"]), [_test_line(11)]],
	[_append_lines(["def test_a(): mock().assert_called()", "def test_b(): pytest.fail()"]), []],
	[_append_lines(["def test_a():", "    with pytest.warns(Warning): pass"]), []],
])

test_hard_coded_tmp if fx.assert_findings("cases/hard-coded-tmp", [
	[
		_append_lines(["a = '/tmp'", "b = [", "    r'/tmp/b',", "    f'/tmp/{a}']"]),
		[_test_line(11), _test_line(13), _test_line(14)],
	],
	[_append_lines(["a = ['/tmpl', '/var/tmp/a']  # '/tmp'"]), []],
])
