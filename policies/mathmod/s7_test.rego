package mathmod.s7_test

import data.mathmod.fixture_test as fixture

_matrix := ".mathmod/review_matrix.json"

_deferred := ".mathmod/deferred.json"

_plan := ".mathmod/execution_plan.json"

_route := ".mathmod/routes/Q2.json"

_files := object.union_n([fixture.solved, fixture.evidence, {
	_plan: json.marshal({"tasks": [{"task_id": id, "depends_on": []} |
		some id in ["Q1:ANALYST:anchor", "Q2:ANALYST:anchor", "Q2:PROBER:diagnostic_probe"]
	]}),
	_route: json.marshal(object.union(data.library.mathmod.examples.route, {"selection": {"method_id": "milp"}})),
}])

_finding_locations(rule, files) := testing.alone($"mathmod/s7/{rule}", files)

_set_matrix_value(pointer, value) := fixture.set_value(_files, _matrix, $"/questions/{pointer}", value)

_remove_matrix_value(pointer) := fixture.remove_value(_files, _matrix, $"/questions/{pointer}")

_in_matrix := [$"{_matrix}:1"]

test_example_has_only_minor_defect if {
	every rule in [
		"schema", "prerequisite", "cell-missing", "pass-without-note", "finding-incomplete", "deep-dive-missing",
		"claim-unreviewed", "matrix-stale", "open-blocker",
	] {
		_finding_locations(rule, _files) == []
	}
	_finding_locations("open-minor", _files) == _in_matrix
}

test_cell_missing if {
	_finding_locations("cell-missing", _remove_matrix_value("Q1/model")) == _in_matrix
	_finding_locations("cell-missing", _remove_matrix_value("Q1")) == _in_matrix
}

test_pass_without_note if {
	_finding_locations("pass-without-note", _remove_matrix_value("Q1/model/note")) == _in_matrix
	_finding_locations("pass-without-note", _set_matrix_value("Q2/gap/note", "\u3000")) == _in_matrix
	_finding_locations("schema", _set_matrix_value("Q2/gap/note", 5)) == []
}

test_fail_without_severity_is_only_incomplete if {
	files := _remove_matrix_value("Q2/answer/severity")
	_finding_locations("finding-incomplete", files) == _in_matrix
	_finding_locations("open-blocker", files) == []
	_finding_locations("open-minor", files) == []
}

test_deep_dives_depend_on_band_and_method if {
	missing := _remove_matrix_value("Q2/gap")
	_finding_locations("deep-dive-missing", missing) == _in_matrix
	_finding_locations("deep-dive-missing", fixture.remove_value(missing, _plan, "/tasks/2")) == []
	_finding_locations(
		"deep-dive-missing",
		fixture.set_value(missing, _route, "/selection/method_id", "custom:mine"),
	) == []
}

test_claim_unreviewed if {
	_finding_locations(
		"claim-unreviewed",
		_set_matrix_value("Q2/results/claims", ["T1"]),
	) == [".mathmod/claim_registry.json:1"]
}

test_matrix_stale if {
	_finding_locations("matrix-stale", object.union(_files, {".mathmod/work/paper.md": "Other."})) == _in_matrix
}

test_missing_paper_fails_prerequisite if {
	files := object.remove(_files, [".mathmod/work/paper.md"])
	_finding_locations("prerequisite", files) == [".mathmod/work/paper.md:1"]
	_finding_locations("matrix-stale", files) == []
}

test_open_blocker if {
	_finding_locations("open-blocker", _set_matrix_value("Q2/answer/severity", "P1")) == _in_matrix
	closed := fixture.set_value(_files, _deferred, "/items/0/severity", "P0")
	_finding_locations("open-blocker", closed) == []
	_finding_locations(
		"open-blocker",
		fixture.set_value(closed, _deferred, "/items/0/status", "open"),
	) == [$"{_deferred}:1"]
}

test_defect_of_unknown_question_blocks if {
	_finding_locations(
		"open-blocker",
		_set_matrix_value("Q9", {"model": {"verdict": "FAIL", "severity": "P0"}}),
	) == _in_matrix
	item := {"id": "F2", "question": "all", "severity": "P1", "status": "open", "reason": "wrong"}
	_finding_locations("open-blocker", fixture.set_value(_files, _deferred, "/items/0", item)) == [$"{_deferred}:1"]
}

test_malformed_matrix_is_reported_once if {
	files := _set_matrix_value("Q1/model/verdict", "pass")
	_finding_locations("schema", files) == _in_matrix
	_finding_locations("claim-unreviewed", files) == []
	_finding_locations("cell-missing", files) == []
}
