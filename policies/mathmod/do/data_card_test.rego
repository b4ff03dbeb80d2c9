package mathmod.do.data_card_test

import data.mathmod.fixture_table_test as tables
import data.mathmod.fixture_test as fixture

_card := ".mathmod/data_card.json"

_project_with_input(path, content) := fixture.set_value(
	files,
	".mathmod/input_manifest.json",
	"/inputs/1/path",
	path,
) if {
	files := object.union(fixture.anchored, {path: content})
}

_run_data_card(files) := testing.do("mathmod.data-card", {}, files)

_card_sheets(path, content) := fixture.parse_file(
	_run_data_card(_project_with_input(path, content)).files,
	_card,
).files[0].sheets

test_writes_example_card_with_sample if {
	done := _run_data_card(object.remove(fixture.anchored, [_card]))
	sampled := fixture.set_value(fixture.anchored, _card, "/files/0/sheets/0/sample", [[1, 310], [2, 334], [3, 352]])
	fixture.parse_file(done.files, _card) == fixture.parse_file(sampled, _card)
}

test_counts_rows_up_to_last_value if {
	rows := [["a", null], [1, null, "x"], [], [null, 2]]
	book := tables.build_workbook([{"name": "A", "rows": rows}, {"name": "B", "rows": []}])
	_card_sheets("input/d.xlsx", book) == [
		{
			"name": "A", "rows": 2, "sample": [[1, null, "x"], [null, 2, null]],
			"columns": [
				{"name": "a", "missing": 1, "type": "integer", "min": 1, "max": 1, "distinct": 1, "duplicates": 0},
				{"name": "", "missing": 1, "type": "integer", "min": 2, "max": 2, "distinct": 1, "duplicates": 0},
				{"name": "", "missing": 1, "type": "text", "distinct": 1, "duplicates": 0},
			],
		},
		{"name": "B", "rows": 0, "sample": [], "columns": []},
	]
	_card_sheets("input/d.txt", "a,b\n") == []
}

test_column_profiles if {
	[sheet] := _card_sheets("input/d.csv", "a,b,c\n-1.5,7,\n2,n/a,\n2.0,n/a,\n")
	sheet.columns == [
		{"name": "a", "missing": 0, "type": "number", "min": -1.5, "max": 2, "distinct": 2, "duplicates": 1},
		{"name": "b", "missing": 0, "type": "mixed", "min": 7, "max": 7, "distinct": 2, "duplicates": 1},
		{"name": "c", "missing": 3, "type": "empty", "distinct": 0, "duplicates": 0},
	]
}

test_template_is_described_with_abbreviated_rows if {
	with_table := _project_with_input("input/t.csv", "t,1,2,3,4,5,6,7,8,9\nx\n")
	done := _run_data_card(fixture.set_value(with_table, ".mathmod/input_manifest.json", "/inputs/1/type", "template"))
	fixture.parse_file(done.files, _card).templates == [{"path": "input/t.csv", "sheets": [{
		"name": "", "rows": 1, "column_count": 10,
		"header": ["t", "1", "2", "3", "4", "5", "…", "9"],
		"sample": [["x", null, null, null, null, null, "…", null]],
	}]}]
}

test_units if {
	[sheet] := _card_sheets("input/d.CSV", "v (m/s),面积/亩,温度（℃）,单价/(元/斤),c [kg],k (W/(m K)),(a) b,f()\n")
	[object.get(column, "unit", "") | some column in sheet.columns] == ["m/s", "亩", "℃", "元/斤", "kg", "W/(m K)", "", ""]
}

test_refusals if {
	_run_data_card({}).answer.error == "ARTIFACT_CORRUPT"
	_run_data_card(_project_with_input("input/d.csv", {"link": "../../d.csv"})).answer.error == "UNSAFE_PATH"
	_run_data_card(object.remove(fixture.anchored, ["input/passengers.csv"])).answer.error == "INPUT_MISSING"
	_run_data_card(_project_with_input("input/d.xlsx", "a,b\n")).answer.error == "UNREADABLE"
}
