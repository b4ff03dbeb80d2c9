package mathmod.s4_results_test

import data.mathmod.fixture_table_test as tables

# The lines at which a rule fails on a CSV.
_failing_csv_lines(rule, csv) := _failing_lines(rule, tables.build_project({}, [rule], {"results/a.csv": csv}))

_failing_lines(rule, files) := [to_number(regex.replace(location, `^results/a\.\w+:`, "")) |
	some location in testing.alone($"mathmod/s4/{replace(rule.kind, "_", "-")}", files)
]

_failure_message(rule, csv) := testing.do("mathmod.freeze", {}, files).answer.message if {
	files := tables.build_project({"role": "intermediate"}, [rule, {"kind": "exists"}], {"results/a.csv": csv})
}

_build_column_rule(kind, extra) := object.union({"kind": kind, "columns": ["a"]}, extra)

test_columns if {
	rule := {"kind": "columns", "names": ["a", "b(t)"]}
	_failing_csv_lines(rule, "a ,b （t）,\n1,2,\n") == []
	every csv in ["b(t),a\n1,2\n", "a\n1\n", "a,b(t)\n1,2,3\n"] {
		_failing_csv_lines(rule, csv) == [1]
	}
}

test_row_count if {
	_failing_csv_lines({"kind": "row_count", "min": 2, "max": 2}, "a\n1\n\n,\n2\n") == []
	_failing_csv_lines({"kind": "row_count", "min": 2, "last_row": 3}, "a\n1\n\nnote\n") == [1]
}

test_numeric if {
	csv := "a,b\nNaN\ninf\n\"1,000\"\n12%\n#DIV/0!\n,1\n1e999\n -.5E+3 \n5.\n"
	_failing_csv_lines(_build_column_rule("numeric", {}), csv) == [2, 3, 4, 5, 6, 7, 8]
	_failing_csv_lines(_build_column_rule("numeric", {"allow_blank": true}), "a,b\n,1\n") == []
}

test_rule_reports_each_row_once_and_at_most_twenty if {
	csv := concat("", ["a,b\n" | some _ in numbers.range(1, 30)])
	rule := _build_column_rule("numeric", {"columns": ["$A:$B"]})
	count(_failing_csv_lines(rule, csv)) == 21
	contains(_failure_message(rule, csv), "has 29 violations, of which 20 are listed")
}

test_not_blank if {
	_failing_csv_lines(
		_build_column_rule("not_blank", {"columns": ["$A:$C"]}),
		"a,b,c\n\"x\ny\",1,1\n1,\u3000,1\n1,1\n",
	) == [4, 5]
	_failing_csv_lines(_build_column_rule("not_blank", {}), "a\nx\n\n") == []
}

test_decimals if {
	_failing_csv_lines(_build_column_rule("decimals", {"max": 2}), "a\n1.005\nx\n") == [2, 3]
	_failing_csv_lines(
		_build_column_rule("decimals", {"max": 2}),
		"a,b\n2.0099999999999998\n1.500\n,1\n123456789012.07\n1e300\n",
	) == []
}

test_range if {
	_failing_csv_lines(_build_column_rule("range", {"min": 0, "max": 120}), "a\n-0.001\n120.01\nx\n") == [2, 3, 4]
	_failing_csv_lines(
		_build_column_rule("range", {"min": 0, "max": 120, "tolerance": 0.01}),
		"a,b\n-0.01\n120.01\n,1\n",
	) == []
}

test_integer if {
	_failing_csv_lines(_build_column_rule("integer", {}), "a\n1.5\n2\n") == [2]
	_failing_csv_lines(_build_column_rule("integer", {}), "a\n2.9999999999\n-1e3\n") == []
}

test_allowed if {
	rule := _build_column_rule("allowed", {"values": [1, "2", "A 1", 1e21]})
	_failing_csv_lines(rule, "a,b\n3\na1\n,1\n") == [2, 3, 4]
	_failing_csv_lines(rule, "a\n1.0\n2e0\nＡ1\n1e21\n") == []
}

test_unique if {
	rule := _build_column_rule("unique", {"columns": ["a", "b"]})
	_failing_csv_lines(rule, "a,b,c\n1,x y\n1.0,xy\n,,1\n,,2\n0,1\n-0,1\n") == [3, 5, 7]
	_failing_csv_lines(rule, "a,b\n1,\n,1\n110101199003070011,1\n110101199003070012,1\n") == []
}

test_monotonic if {
	_failing_csv_lines(_build_column_rule("monotonic", {"direction": "up"}), "a,b\n2\n,1\n1\nx\n1\n") == [4, 5]
	_failing_csv_lines(_build_column_rule("monotonic", {"direction": "down", "strict": true}), "a\n2\n2\n1\n") == [3]
	_failing_csv_lines(_build_column_rule("monotonic", {"direction": "down"}), "a\n2\n2\n1\n") == []
}

test_sum if {
	csv := "a,b,g\n0.1,0.2,x\n1,1,y\n1,,y\n"
	both := ["a", "b", "$A"]
	_failing_csv_lines(_build_column_rule("sum", {"columns": both, "max": 3}), csv) == [1]
	_failing_csv_lines(_build_column_rule("sum", {"columns": both, "max": 2, "group_by": "g"}), csv) == [3]
	_failing_csv_lines(
		_build_column_rule("sum", {"columns": both, "max": 0.3, "per_row": true, "tolerance": 0}),
		csv,
	) == [3, 4]
	_failing_csv_lines(_build_column_rule("sum", {"min": 9}), "a\n1\nx\n") == [3]
	_failing_csv_lines(_build_column_rule("sum", {"max": 50}), "a\n1e20\n100\n-1e20\n") == [1]
	_failing_csv_lines(_build_column_rule("sum", {"max": 50}), "a\n1e308\n1e308\n") == [1]
	_failing_csv_lines(_build_column_rule("sum", {"columns": both, "min": 3.3, "max": 3.3}), csv) == []
}

_build_expr_rule(source) := {"kind": "expr", "cel": source}

test_expr if {
	csv := "a,b (t)\n1,2\n3,\n4,x\n"
	_failing_csv_lines(_build_expr_rule(`row["b(t)"] == null || row.a < row["b(t)"]`), csv) == [4]
	_failing_csv_lines(_build_expr_rule(`rows.all(row, row.a < 4)`), csv) == [1]
	_failing_csv_lines(_build_expr_rule(`rows.exists(other, other.a > row.a)`), csv) == [4]
	_failing_csv_lines(_build_expr_rule(`row.a`), csv) == [2, 3, 4]
	_failing_csv_lines(_build_expr_rule(`row.a > 0`), "a,a\n1,1\n") == [2]
	_failing_csv_lines(_build_expr_rule(`has(row.a) && !has(row.c) && size(row) == 2 && row in rows`), csv) == []
	joined := object.union(_build_expr_rule("tables.d.exists(d, d.k == row.a)"), {"with": {"d": "input/d.csv"}})
	_failing_lines(joined, tables.build_project({}, [joined], {"results/a.csv": csv, "input/d.csv": "k\n1\n4\n"})) == [3]
}

test_unknown_column if {
	every extra in [{"columns": ["c"]}, {"columns": ["b"]}, {"columns": ["$D"]}, {"sheet": "S"}, {"group_by": "c"}] {
		rule := _build_column_rule("sum", object.union({"max": 0}, extra))
		files := tables.build_project({}, [rule], {"results/a.csv": "a,b,b\n1,2,3\n"})
		testing.alone("mathmod/s4/unknown-column", files) == [$"{tables.contract}:4"]
		_failing_lines(rule, files) == []
	}
	testing.alone(
		"mathmod/s4/unknown-column",
		tables.build_project({}, [_build_column_rule("unique", {})], {"results/a.csv": "a\n1\n"}),
	) == []
}

test_verdict_is_independent_of_file_format if {
	rule := _build_column_rule("range", {"columns": ["b"], "max": 5})
	every csv, line in {
		"\ufeffa,b\r\n1,2\r\n1,6\r\n": 3,
		"a,b\r\r\n1,2\r\r\n1,6\r\r\n": 3,
		"a,b\r1,2\r1,6": 3,
		"\na,b\n\n1,2\n1,6\n,\n": 5,
		"a;b\n1,5;2\n1,5;6\n": 3,
		"a\tb\n1\t2\n1\t6\n": 3,
		"sep=|\na|b\n1|2\n1|6\n": 4,
	} {
		_failing_csv_lines(rule, csv) == [line]
	}
}

test_messages_name_the_value_and_the_cause if {
	_failure_message(
		_build_column_rule("range", {"max": 5}),
		"a\n6\n",
	) == `results/a.csv:2: A2 in "a" is 6, and must be at most 5 (rule "r0")`
	contains(
		_failure_message(_build_column_rule("numeric", {}), "a;b\n1,5;2\n"),
		`"1,5", which is not a number; write it with a decimal point`,
	)
	every rule in [
		_build_column_rule("numeric", {}),
		_build_column_rule("numeric", {"columns": ["$B"]}),
		{"kind": "columns", "names": ["a", "b"]},
	] {
		endswith(_failure_message(rule, "Results\na,b\n1,2\n"), "a title seems to stand above the header, which is on line 2")
	}
	endswith(
		_failure_message(_build_column_rule("numeric", {}), "Results\n\nb;a\n1;2\n"),
		"above the header, which is on line 3",
	)
	endswith(
		_failure_message(_build_column_rule("numeric", {}), "a|b\n1|2\n"),
		"the file seems to have another separator than the comma",
	)
}

_head := [["t", "float", null], [null, "x (m)", "v"]]

_model := {"name": "S", "rows": array.concat(_head, [[0], [1], ["……"], ["end"]]), "merges": ["A1:A2", "B1:C1"]}

_body := [[0, 1, 2], ["1.0", 3, 4], [2, 5, 6], [3, 7, 8], ["end"]]

_filled := object.union(_model, {"rows": array.concat(_head, _body)})

_artifact := {"path": "results/a.XLSX", "template": "input/t.xlsx", "header_rows": 2}

_project_with_workbooks(rule, sheets) := tables.build_project(_artifact, [rule], {
	"results/a.XLSX": tables.build_workbook(sheets),
	"input/t.xlsx": tables.build_workbook([_model]),
})

_template_diff_lines(extra, patch) := _failing_lines(
	rule,
	_project_with_workbooks(rule, [json.patch(_filled, patch)]),
) if {
	rule := object.union({"kind": "template"}, extra)
}

_build_patch(pointer, value) := [{"op": "add", "path": pointer, "value": value}]

test_template if {
	_template_diff_lines({}, []) == []
	_template_diff_lines({}, _build_patch("/name", "T")) == [1]
	_template_diff_lines({}, _build_patch("/merges", ["A1:A2"])) == [1]
	_template_diff_lines({}, _build_patch("/rows/2/-", 9)) == [3]
	changed := [{"op": "replace", "path": "/rows/3/0", "value": 2}]
	_template_diff_lines({}, changed) == [4]
	_template_diff_lines({"free": ["A3:A4"]}, changed) == []
	_template_diff_lines({"free": ["T!A3:A4"]}, changed) == [4]
}

test_template_unfilled if {
	testing.alone(
		"mathmod/s4/template-unfilled",
		_project_with_workbooks({"kind": "template"}, [_model]),
	) == ["results/a.XLSX:1"]
	testing.alone("mathmod/s4/template-unfilled", _project_with_workbooks({"kind": "template"}, [_filled])) == []
}

test_merged_headers_name_the_columns_of_each_sheet if {
	names := {"kind": "columns", "names": ["t", "float/x(m)", "float/v"]}
	_failing_lines(names, _project_with_workbooks(names, [_filled])) == []
	rule := {"kind": "not_blank", "columns": ["float/v"], "last_row": 3}
	sheets := [_filled, object.union(_model, {"name": "T"})]
	_failing_lines(rule, _project_with_workbooks(rule, sheets)) == []
	_failing_lines(rule, _project_with_workbooks(object.union(rule, {"sheet": "*"}), sheets)) == [3]
}

test_merged_label_applies_to_each_row if {
	rows := [["a", "b", "n"], ["x", "p", 2], [null, "q", 2], ["y", "p", 1], [null, "q", 1], [null, "q", 1], [null, "q", 1]]
	book := {"results/a.xlsx": tables.build_workbook([{"name": "S", "rows": rows, "merges": ["A4:A6", "A2:A3"]}])}
	total := {"kind": "sum", "columns": ["n"], "group_by": "a", "min": 1, "max": 3}
	_failing_lines(total, tables.build_project({"path": "results/a.xlsx"}, [total], book)) == [2]
	once := _build_column_rule("unique", {"columns": ["a", "b"]})
	_failing_lines(once, tables.build_project({"path": "results/a.xlsx"}, [once], book)) == [6]
}
