package workflow.state_test

import data.workflow.fixture_test as fx

_assert_findings(rule, files, lines) if {
	fx.assert_findings($"state/{rule}", files, [fx.state_line(line) | some line in lines])
}

_edit_finished_state(replacements) := fx.edit_file(fx.finished, fx.state, replacements)

_with_blocked(value) := fx.edit_state({`"blocked": null`: $`"blocked": {value}`})

test_invalid if _assert_findings("invalid", fx.edit_state({`"abs"`: "null"}), [1])

test_schema_violation_is_one_finding if {
	every case in [
		[{`"test"]`: `"test", "CP9", "code"]`}, 3],
		[{`"blocked": null`: `"blocked": false`}, 4],
		[{`"rounds": {}`: `"rounds": {"CP2": 0}`}, 5],
		[{`"src/"`: `""`}, 6],
		[{`"scores": {}`: `"scores": {"CP2": "90"}`}, 9],
		[{`"scores": {}`: `"history": [5]`}, 9],
	] {
		fx.report_lines(fx.edit_state(case[0])) == [$"state/invalid {fx.state_line(case[1])}"]
	}
	fx.report_lines(fx.put_file(fx.running, fx.state, "null")) == [$"state/invalid {fx.state_line(1)}"]
	fx.report_lines(fx.put_file(fx.running, fx.state, "{")) == [$"core/input/unreadable {fx.state_line(1)}"]
}

test_null_is_absent if {
	fx.report_lines(fx.edit_state({`"rounds": {}`: `"rounds": {"CP9": null}, "history": null`})) == []
}

test_state_files_are_checked_independently if {
	files := object.union(fx.running, {".cannbot/a/state.json": "[]", ".cannbot/b/state.json": fx.finished[fx.state]})
	fx.report_lines(files) == ["state/invalid .cannbot/a/state.json:1"]
	_assert_findings("unfinished", files, [2])
}

test_missing if fx.assert_findings("state/missing", fx.remove_file(fx.running, fx.state), [fx.manifest_line(19)])

test_no_timestamp if {
	every timestamp in ["null", `"2026-07-09T10:00:00"`, `"2026-13-09T10:00:00Z"`] {
		_assert_findings("no-timestamp", fx.edit_state({`"2026-07-09T10:00:00Z"`: timestamp}), [10])
	}
}

test_unknown_stage if {
	files := fx.edit_state({
		`"CP2"`: `"a"`, `"test"]`: `"test", "b", "plugin-pr-1"]`,
		`"blocked": null`: `"blocked": {"at": "c"}`, `"rounds": {}`: `"rounds": {"1.1": 1}`,
	})
	_assert_findings("unknown-stage", files, [2, 3, 4, 5])
}

test_order if {
	_assert_findings("order", fx.edit_state({`"code", "test"]`: `"test", "code"]`}), [3])
	_assert_findings("order", fx.edit_state({`"CP1", "code"`: `"code"`}), [3])
	_assert_findings("order", fx.edit_state({`"CP1", "code"`: `"plugin-pr-2", "CP1"`}), [])
}

test_rerun if _assert_findings("rerun", fx.edit_state({`"CP2"`: `"code"`}), [2])

test_blocked_incomplete if {
	every rest in ["", `, "reason": 5`, `, "reason": "a", "round": 1.5`, `, "reason": "a", "round": false`] {
		_assert_findings("blocked-incomplete", _with_blocked($`\{"at": "CP2"{rest}}`), [4])
	}
	fx.report_lines(_with_blocked(`{"at": "CP2", "reason": "a", "round": null}`)) == []
}

test_deliverable_missing if {
	fx.report_lines(fx.remove_file(fx.running, ".cannbot/design.md")) == [$"state/deliverable-missing {fx.state_line(6)}"]
	_assert_findings("deliverable-missing", fx.edit_state({`"src/"`: `"../src"`}), [6])
	_assert_findings("deliverable-missing", fx.edit_state({`, "tests": "tests/test_it.py"`: ""}), [6])
	_assert_findings("deliverable-missing", fx.edit_state({`"code": "src/", `: ""}), [])
}

test_bound_exceeded if {
	limit_reached := {`"rounds": {}`: `"rounds": {"CP2": 2}`}
	_assert_findings("bound-exceeded", fx.edit_state(limit_reached), [5])
	_assert_findings("bound-exceeded", _edit_finished_state({`"rounds": {}`: `"rounds": {"CP2": 3, "code": 9}`}), [5])
	fx.report_lines(_edit_finished_state(limit_reached)) == []
	fx.report_lines(fx.edit_file(_with_blocked(`{"at": "CP2", "reason": "a"}`), fx.state, limit_reached)) == []
	fx.report_lines(fx.edit_state({`"rounds": {}`: `"rounds": {"CP2": 2}, "extra_rounds": {"CP2": 1}`})) == []
}

test_self_acceptance if {
	_assert_findings("self-acceptance", _edit_finished_state({"rae": "tess"}), [7])
	_assert_findings("self-acceptance", _edit_finished_state({`"user"`: `"ann"`}), [])
}

test_below_threshold if {
	every score in ["64.79999999999999999", "null"] {
		_assert_findings("below-threshold", _edit_finished_state({"64.8": score}), [9])
	}
}

test_upstream_edited if {
	edited := fx.put_file(fx.running, ".cannbot/design.md", "Rows.")
	_assert_findings("upstream-edited", edited, [8])
	_assert_findings("upstream-edited", fx.edit_file(edited, fx.state, {`"CP2"`: `"1.10"`}), [8])
	_assert_findings("upstream-edited", fx.edit_file(edited, fx.state, {`"CP2"`: `"1.10"`, `["1.10", `: "["}), [])
}

test_upstream_edited_directory if {
	at_code := fx.edit_state({`"CP2"`: `"code"`, `"code", "test"]`: `"test"]`})
	files := fx.put_file(at_code, "src/.gitignore", "*.o\n")
	delivered := testing.do("workflow.submit", {"stage": "code", "by": "cy"}, files).files
	every path in ["src/deep/it.py", "src/new.py"] {
		count(testing.alone("workflow/state/upstream-edited", fx.put_file(delivered, path, "x = 2\n"))) == 1
	}
	every path in ["src/deep/__pycache__/it.pyc", "src/it.o"] {
		fx.report_lines(fx.put_file(delivered, path, "x")) == []
	}
}

test_self_acceptance_in_an_earlier_round if {
	history := `"history": [{"action": "submit", "stage": "code", "by": "Rae"}]`
	_assert_findings("self-acceptance", _edit_finished_state({`"blocked": null`: history}), [7])
}

test_checks_changed if {
	stored := `"check_digests": {"code": {"definition": "0", "files": {}}}`
	_assert_findings("checks-changed", fx.edit_state({`"rounds": {}`: stored}), [5])
	_assert_findings("checks-changed", _edit_finished_state({`"rounds": {}`: stored}), [])
}
