package mathmod.s4_test

import data.mathmod.fixture_table_test as tables
import data.mathmod.fixture_test as fixture

_finding_locations(rule, files) := testing.alone($"mathmod/s4/{rule}", files)

_contract_location(line) := [$"{tables.contract}:{line}"]

_table := {"results/a.csv": "a,b\n1,2\n"}

_classes := [
	{"kind": "exists"},
	{"kind": "row_count", "min": 1},
	{"kind": "numeric", "columns": ["a"]},
	{"kind": "unique", "columns": ["a"]},
]

_project_with_rule(rule) := tables.build_project({}, [rule], _table)

# The rules that fail in "freeze", which evaluates the whole gate.
_freeze_errors(files) := object.get(testing.do("mathmod.freeze", {}, files).answer, "errors", [])

test_examples_pass if _freeze_errors(fixture.solved) == []

test_empty_rules_is_the_only_finding if {
	_finding_locations("empty-rules", tables.build_project({}, _classes, _table)) == []
	files := fixture.set_value(fixture.solved, tables.contract, "/rules", [])
	_finding_locations("empty-rules", files) == _contract_location(1)
	_freeze_errors(files) == ["empty-rules"]
	_freeze_errors(fixture.set_value(fixture.solved, tables.contract, "/artifacts", [])) == ["empty-rules"]
}

test_invalid_contract_is_the_only_finding if {
	every change in [["/rules/0", 7], ["/rules/0/kind", null], ["/artifacts/0/role", "x"], ["/artifacts", {}]] {
		_freeze_errors(fixture.set_value(fixture.solved, tables.contract, change[0], change[1])) == ["schema"]
	}
}

test_duplicate_id if {
	_finding_locations(
		"duplicate-id",
		tables.build_project({}, [{"kind": "exists"}, {"id": "r0", "kind": "exists"}], _table),
	) == _contract_location(5)
	again := {"path": "./results/forecast.csv", "question": "Q1"}
	_freeze_errors(fixture.set_value(fixture.solved, tables.contract, "/artifacts/-", again)) == ["duplicate-id"]
	_finding_locations("duplicate-id", fixture.solved) == []
}

test_unsafe_path if {
	_finding_locations(
		"unsafe-path",
		tables.build_project({"template": "/t.csv"}, [{"kind": "template"}], _table),
	) == _contract_location(2)
	_finding_locations(
		"unsafe-path",
		_project_with_rule({"kind": "expr", "cel": "true", "with": {"d": "../d.csv"}}),
	) == _contract_location(4)
	_freeze_errors(tables.build_project({"path": "results/../a.csv"}, _classes, {"a.csv": "a\nx\n"})) == ["unsafe-path"]
	_freeze_errors(tables.build_project({}, _classes, {"results/a.csv": {"link": "../../a.csv"}})) == ["unsafe-path"]
	_finding_locations("unsafe-path", fixture.solved) == []
}

test_unknown_kind if {
	_finding_locations("unknown-kind", _project_with_rule({"kind": "uniq"})) == _contract_location(4)
	_finding_locations("unknown-kind", _project_with_rule({"kind": "exists"})) == []
}

_malformed := [
	{"kind": "numeric"},
	{"kind": "numeric", "columns": []},
	{"kind": "numeric", "columns": "a"},
	{"kind": "numeric", "columns": ["a"], "max": 1},
	{"kind": "numeric", "columns": ["a"], "tolerance": -1},
	{"kind": "range", "columns": ["a"]},
	{"kind": "range", "columns": ["a"], "max": "1"},
	{"kind": "range", "columns": ["a"], "min": null, "max": 1},
	{"kind": "row_count", "min": 2, "max": 1},
	{"kind": "decimals", "columns": ["a"], "max": 1.5},
	{"kind": "allowed", "columns": ["a"], "values": [[1]]},
	{"kind": "monotonic", "columns": ["a"], "direction": "left"},
	{"kind": "sum", "columns": ["a"], "max": 1, "group_by": "b", "per_row": true},
	{"kind": "expr", "cel": "row.a >"},
	{"kind": "expr", "cel": "a > 1"},
	{"kind": "expr", "cel": "true", "with": {"d": "input/d.json"}},
	{"kind": "exists", "artifact": "results/other.csv"},
	{"kind": "template"},
]

test_malformed_rule_is_reported_once_and_not_evaluated if {
	files := tables.build_project({}, array.concat(_malformed, _classes), _table)
	_finding_locations("malformed-rule", files) == [_contract_location(4 + i)[0] | some i, _ in _malformed]
	_freeze_errors(files) == ["malformed-rule"]
}

test_rule_incompatible_with_artifact if {
	picture := tables.build_project({"path": "results/a.png"}, array.slice(_classes, 0, 2), {"results/a.png": "x"})
	_finding_locations("malformed-rule", picture) == _contract_location(5)
	templated := {"template": "input/t.xlsx"}
	_finding_locations(
		"malformed-rule",
		tables.build_project(templated, [{"kind": "template"}], _table),
	) == _contract_location(4)
	damaged := object.union(_table, {"input/t.xlsx": "PK"})
	rules := array.concat(_classes, [{"kind": "template"}])
	_freeze_errors(tables.build_project(templated, rules, damaged)) == ["malformed-rule"]
	freed := {"kind": "template", "free": ["B"]}
	_finding_locations(
		"malformed-rule",
		tables.build_project({"template": "results/a.csv"}, [freed], _table),
	) == _contract_location(4)
	_finding_locations("malformed-rule", fixture.solved) == []
}

test_uncovered_file if {
	_finding_locations("uncovered-file", object.union(fixture.solved, {"results/x/b.txt": "b"})) == ["results/x/b.txt:1"]
	_finding_locations(
		"uncovered-file",
		object.union(fixture.solved, {"results/~$a.xlsx": "a", "results/.keep": ""}),
	) == []
	listed := fixture.set_value(
		fixture.solved,
		tables.contract,
		"/artifacts/-",
		{"path": "results/b.csv", "question": "Q1"},
	)
	_freeze_errors(object.union(listed, {"results/b.csv": "a\n1\n"})) == ["uncovered-file"]
}

test_rule_class_missing if {
	_finding_locations(
		"rule-class-missing",
		tables.build_project({}, array.slice(_classes, 0, 3), _table),
	) == _contract_location(2)
	malformed := array.concat(array.slice(_classes, 0, 3), [{"kind": "unique"}])
	_finding_locations("rule-class-missing", tables.build_project({}, malformed, _table)) == _contract_location(2)
	_finding_locations(
		"rule-class-missing",
		tables.build_project({"role": "intermediate"}, [_classes[1]], _table),
	) == _contract_location(2)
	_finding_locations("rule-class-missing", tables.build_project({"role": "intermediate"}, [_classes[0]], _table)) == []
	_finding_locations("rule-class-missing", tables.build_project({}, _classes, _table)) == []
}

test_template_unchecked if {
	_finding_locations(
		"template-unchecked",
		tables.build_project({"template": "input/t.csv"}, _classes, _table),
	) == _contract_location(2)
	_finding_locations(
		"template-unchecked",
		tables.build_project({"template": "input/t.csv"}, [{"kind": "template"}], _table),
	) == []
}

test_empty_table if {
	_finding_locations(
		"empty-table",
		tables.build_project({}, _classes, {"results/a.csv": "a,b\n , \n"}),
	) == ["results/a.csv:1"]
	_finding_locations("empty-table", tables.build_project({"header_rows": 2}, _classes, _table)) == ["results/a.csv:1"]
	book := tables.build_workbook([{"name": "A", "rows": []}, {"name": "B", "rows": [["a"], [1]]}])
	_finding_locations(
		"empty-table",
		tables.build_project({"path": "results/a.xlsx"}, _classes, {"results/a.xlsx": book}),
	) == []
}

test_question_without_result if {
	_finding_locations(
		"question-without-result",
		tables.build_project({"role": "figure"}, _classes, _table),
	) == _contract_location(1)
	_finding_locations("question-without-result", tables.build_project({"role": "intermediate"}, _classes, _table)) == []
}

test_missing_artifact_is_reported_once if {
	_finding_locations("exists", tables.build_project({}, _classes, {"results/a.csv": ""})) == ["results/a.csv:1"]
	_freeze_errors(tables.build_project({"template": "input/t.csv"}, [_classes[2]], {})) == ["exists"]
	_finding_locations("exists", fixture.solved) == []
}

test_corrupt_table_is_reported_once if {
	files := tables.build_project({"path": "results/a.xlsx"}, _classes, {"results/a.xlsx": "PK\u0003\u0004"})
	testing.do("mathmod.freeze", {}, files).answer.message == concat("", [
		"results/a.xlsx:1: the xlsx file is damaged: ",
		"its zip directory is missing, as when a file is cut short",
	])
}

test_unused_template if {
	entry := {"path": "input/plan.csv", "sha256": "0", "type": "template", "source": "site"}
	files := fixture.set_value(fixture.solved, ".mathmod/input_manifest.json", "/inputs/-", entry)
	count(testing.alone("mathmod/s4/template-unused", files)) == 1
	filled := fixture.set_value(files, ".mathmod/result_contract.yaml", "/artifacts/1/template", "./input/plan.csv")
	testing.alone("mathmod/s4/template-unused", filled) == []
}
