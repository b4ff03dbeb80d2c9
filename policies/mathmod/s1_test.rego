package mathmod.s1_test

import data.mathmod.fixture_test as fixture

_card := ".mathmod/problem_card.yaml"

_graph := ".mathmod/question_graph.yaml"

_signature := ".mathmod/problem_signature.yaml"

_constraints := ".mathmod/constraint_registry.yaml"

_ambiguities := ".mathmod/ambiguity_registry.yaml"

_ledger := ".mathmod/assumption_ledger.yaml"

_data_card := ".mathmod/data_card.json"

_anchor := ".mathmod/external_anchor.md"

_finding_locations(rule, files) := testing.alone($"mathmod/s1/{rule}", files)

_set_value(path, pointer, value) := fixture.set_value(fixture.anchored, path, pointer, value)

_project_with(files) := object.union(fixture.anchored, files)

_first_item(path, key) := fixture.parse_file(fixture.anchored, path)[key][0]

_report_lines(files) := [line | some line in testing.report(files); regex.match(`^(core|mathmod/s[01])/`, line)]

# `files` produces exactly this finding in S0 and S1, and the example project produces none for `rule`.
_is_only_finding(rule, files, location) if {
	_finding_locations(rule, files) == [location]
	_finding_locations(rule, fixture.anchored) == []
	_report_lines(files) == [$"mathmod/s1/{rule} {location}"]
}

test_examples_pass if _report_lines(fixture.anchored) == []

test_question_missing if {
	every path in [_card, _graph, _signature] {
		_is_only_finding("question-missing", fixture.remove_value(fixture.anchored, path, "/questions/Q2"), $"{path}:1")
	}
}

test_question_unknown if {
	every mention in [
		[_signature, "/questions/Q3", fixture.parse_file(fixture.anchored, _signature).questions.Q1],
		[_graph, "/questions/Q2/depends_on/-", "q1"],
		[_constraints, "/constraints/0/questions/-", "Q3"],
		[_ambiguities, "/ambiguities/0/questions/-", "Q0"],
		[_ledger, "/assumptions/0/questions/-", ""],
	] {
		_is_only_finding("question-unknown", _set_value(mention[0], mention[1], mention[2]), $"{mention[0]}:1")
	}
}

test_duplicate_id if {
	_is_only_finding(
		"duplicate-id",
		_set_value(_ledger, "/assumptions/-", _first_item(_ledger, "assumptions")),
		$"{_ledger}:1",
	)
	_finding_locations("duplicate-id", _set_value(_ledger, "/assumptions/0/id", "A1")) == []
}

test_anchor_unsourced if {
	every page in ["", "See https://", "---\ndegraded: true\n---", "---\ndegraded: no\nreason: x\n---", "---\n[\n---"] {
		_is_only_finding("anchor-unsourced", _project_with({_anchor: page}), $"{_anchor}:1")
	}
}

test_anchor_with_url_or_reason_passes if {
	every page in ["见HTTP://example.org。", "\ufeff---\r\ndegraded: true\r\nreason: 无网络\r\n---\r\n"] {
		_finding_locations("anchor-unsourced", _project_with({_anchor: page})) == []
	}
}

test_signature_value if {
	every change in [["/questions/Q1/objective", "guess"], ["/questions/Q1/mood", "x"], ["/defaults/traits", ["odd"]]] {
		_is_only_finding("signature-value", _set_value(_signature, change[0], change[1]), $"{_signature}:1")
	}
	_report_lines(_set_value(_signature, "/questions/Q1/note", "free text")) == []
}

test_signature_sparse if {
	_is_only_finding("signature-sparse", _set_value(_signature, "/questions/Q2/objective", "unknown"), $"{_signature}:1")
}

_project_with_graph(first, second) := _project_with({_graph: $"questions:\n  Q1: \{{first}}\n  Q2: \{{second}}\n"})

_plain := "depends_on: [], consumes: [], produces: [a]"

test_cycle_is_reported_once if {
	second := "depends_on: [Q1], consumes: [a], produces: []"
	_is_only_finding(
		"graph-cycle",
		_project_with_graph("depends_on: [Q2], consumes: [], produces: [a]", second),
		$"{_graph}:2",
	)
	_is_only_finding(
		"graph-cycle",
		_project_with_graph(_plain, "depends_on: [Q1, Q2], consumes: [], produces: []"),
		$"{_graph}:3",
	)
}

test_duplicate_producer if {
	_is_only_finding("duplicate-producer", _project_with_graph(_plain, _plain), $"{_graph}:3")
	_report_lines(_project_with_graph(_plain, "depends_on: [], consumes: [], produces: [b, b]")) == []
}

test_consumes_unknown if {
	_is_only_finding(
		"consumes-unknown",
		_project_with_graph(_plain, "depends_on: [], consumes: [input/x], produces: []"),
		$"{_graph}:3",
	)
	_report_lines(_project_with_graph(_plain, "depends_on: [], consumes: [./input/problem.txt], produces: []")) == []
}

test_undeclared_dependency if {
	_is_only_finding(
		"undeclared-dependency",
		_project_with_graph(_plain, "depends_on: [], consumes: [a], produces: []"),
		$"{_graph}:3",
	)
}

test_transitive_dependency_passes if {
	third := {"depends_on": ["Q2"], "consumes": ["forecast"], "produces": []}
	_finding_locations("undeclared-dependency", _set_value(_graph, "/questions/Q3", third)) == []
}

test_no_constraints if {
	every content in ["constraints: []", "constraints:"] {
		files := object.union(_set_value(_card, "/questions/Q2/constraints", []), {_constraints: content})
		_is_only_finding("no-constraints", files, $"{_constraints}:1")
	}
}

test_constraint_unknown if {
	_is_only_finding("constraint-unknown", _set_value(_card, "/questions/Q1/constraints/-", "C9"), $"{_card}:1")
}

test_constraint_unmapped if {
	every change in [["solve", "\u3000"], ["solve", false], ["artifacts", []], ["acceptance", null]] {
		_is_only_finding(
			"constraint-unmapped",
			_set_value(_constraints, $"/constraints/0/{change[0]}", change[1]),
			$"{_constraints}:1",
		)
	}
	files := _project_with({_constraints: "constraints:\n- {id: C1, questions: [], definition: x}"})
	testing.messages("mathmod/s1/constraint-unmapped", files) == [
		`the constraint "C1" has no solve and no artifacts and no acceptance`,
	]
}

test_constraint_redefined if {
	twin := object.union(_first_item(_constraints, "constraints"), {"id": "C2", "definition": "crossings[day]<=９"})
	_is_only_finding("constraint-redefined", _set_value(_constraints, "/constraints/-", twin), $"{_constraints}:1")
	_report_lines(_set_value(_constraints, "/constraints/-", object.union(twin, {"questions": ["Q1", "Q1"]}))) == []
}

test_ambiguity_options if {
	files := _set_value(_ambiguities, "/ambiguities/0/interpretations", {"same-day": "x"})
	_is_only_finding("ambiguity-options", files, $"{_ambiguities}:1")
}

test_ambiguity_selection if {
	every change in [["selected", "other"], ["selected", false], ["selected", ["queue"]], ["evidence", []]] {
		_is_only_finding(
			"ambiguity-selection",
			_set_value(_ambiguities, $"/ambiguities/0/{change[0]}", change[1]),
			$"{_ambiguities}:1",
		)
	}
}

test_open_ambiguity_and_numeric_keys_pass if {
	_report_lines(_set_value(_ambiguities, "/ambiguities/0/selected", null)) == []
	numbered := _set_value(_ambiguities, "/ambiguities/0/interpretations", {"1": "x", "2": "y"})
	_report_lines(fixture.set_value(numbered, _ambiguities, "/ambiguities/0/selected", 2)) == []
}

test_statement_paraphrased if {
	_is_only_finding(
		"statement-paraphrased",
		_set_value(_card, "/questions/Q1/statement", "Predict the load."),
		$"{_card}:1",
	)
	_report_lines(_set_value(_card, "/questions/Q1/statement", "passengers on\ndays ６ and 7")) == []
}

test_statement_without_text_is_skipped if {
	files := object.union(
		_set_value(_card, "/questions/Q1/statement", "Predict the load."),
		{"input/problem.txt": "\u0000"},
	)
	_finding_locations("statement-paraphrased", files) == []
}

test_rule_conflict if {
	path := ".mathmod/contest_rules.yaml"
	files := _project_with({path: `sources: [{id: a, authority: E}, {id: b, authority: E}]
rules:
  - {check: total-pages, value: 25, strength: SHOULD, source: a}
  - {check: total-pages, value: 20, strength: SHOULD, source: b}`})
	_is_only_finding("rule-conflict", files, $"{path}:4")
	_report_lines(fixture.set_value(files, path, "/rules/1/value", 25)) == []
	weighed := {"a": "25", "b": "20", "same-day": "x"}
	_report_lines(fixture.set_value(files, _ambiguities, "/ambiguities/0/interpretations", weighed)) == []
}

test_data_card_coverage if {
	entry := _first_item(_data_card, "files")
	every entries in [[], [entry, entry], [entry, object.union(entry, {"path": "input/problem.txt"})]] {
		_is_only_finding("data-card-coverage", _set_value(_data_card, "/files", entries), $"{_data_card}:1")
	}
}

test_stale_entry_is_not_compared if {
	files := fixture.set_value(_set_value(_data_card, "/files/0/sha256", "0"), _data_card, "/files/0/sheets/0/rows", 9)
	_is_only_finding("data-card-stale", files, $"{_data_card}:1")
}

test_data_card_mismatch if {
	every pointer, expected in {
		"name": ["Sheet1", `sheet 1 is named "", not "Sheet1"`],
		"rows": [6, "rows is 5, not 6"],
		"columns": [[], "the number of columns is 2, not 0"],
		"columns/0/name": ["date", `column 1 is named "day", not "date"`],
		"columns/0/missing": [1, `missing is 0 for "day", not 1`],
	} {
		files := _set_value(_data_card, $"/files/0/sheets/0/{pointer}", expected[0])
		_is_only_finding("data-card-mismatch", files, $"{_data_card}:1")
		testing.messages("mathmod/s1/data-card-mismatch", files) == [$"input/passengers.csv: {expected[1]}"]
	}
	_is_only_finding("data-card-mismatch", _set_value(_data_card, "/files/0/sheets", []), $"{_data_card}:1")
}

test_units_and_name_whitespace_are_ignored if {
	column := {"name": "passengers（persons）", "missing": 0, "unit": "tonnes"}
	change := [{"op": "replace", "path": "/files/0/sheets/0/columns/1", "value": column}]
	_report_lines(fixture.apply_patch(fixture.anchored, _data_card, change)) == []
}

test_malformed_file_skips_dependent_rules if {
	every path in [_card, _graph, _signature, _constraints, _ambiguities, _ledger, _data_card] {
		_report_lines(_project_with({path: "[]"})) == [$"mathmod/s1/schema {path}:1"]
		_report_lines(object.remove(fixture.anchored, [path])) == [$"mathmod/s1/file-missing {path}:1"]
	}
}

test_undeclared_question if {
	statement := fixture.anchored["input/problem.txt"]
	every extra, expected in {"Question 3. Plan.": 1, "问题三 安排生产。": 1, "See question 3. Problem 30": 0, "": 0} {
		files := object.union(fixture.anchored, {"input/problem.txt": $"{statement}{extra}"})
		count(testing.alone("mathmod/s1/question-undeclared", files)) == expected
	}
}
