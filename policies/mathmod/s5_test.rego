package mathmod.s5_test

import data.mathmod.fixture_table_test as tables
import data.mathmod.fixture_test as fixture

_registry := ".mathmod/claim_registry.json"

_draft := ".mathmod/work/paper.md"

_card := ".mathmod/problem_card.yaml"

_files := object.union_n([fixture.solved, fixture.evidence, _runs])

_receipts[id] := json.marshal({
	"run_id": id, "nonce": "0", "questions": [question], "argv": ["python3"], "cwd": ".", "timeout_seconds": 1,
	"started_at": "2025-01-01T00:00:00Z", "finished_at": "2025-01-01T00:00:00Z", "exit_code": 0, "environment": {},
	"inputs": {}, "code": {}, "source_tree_hash": crypto.sha256("{}"),
	"outputs": {path: hash},
}) if {
	some id, question in {"forecast": "Q1", "crossings": "Q2"}
	path := $"results/{id}.csv"
	hash := crypto.sha256(fixture.solved[path])
}

_runs := {
	".mathmod/receipts/runs/forecast.json": _receipts.forecast,
	".mathmod/receipts/runs/crossings.json": _receipts.crossings,
	".mathmod/run_manifest.json": json.marshal({"runs": [row |
		some id, receipt in _receipts
		row := {"run_id": id, "status": "success", "receipt_sha256": crypto.sha256(receipt)}
	]}),
}

_finding_locations(rule, files) := testing.alone($"mathmod/s5/{rule}", files)

_set_registry_value(pointer, value) := fixture.set_value(_files, _registry, pointer, value)

_project_with_sentence(sentence) := object.union(_files, {_draft: replace(fixture.draft, "## Question 2", sentence)})

_in_registry := [$"{_registry}:1"]

test_example_passes if {
	every rule in [
		"schema", "prerequisite", "empty-claims", "duplicate-id", "no-result-claim", "not-frozen", "frozen-changed",
		"probe-as-claim", "claim-run", "claim-value", "claim-reference", "sensitivity-missing", "result-not-in-paper",
		"coverage", "number-unmatched", "answer-unmatched", "parameter-unmatched", "given-not-in-source",
		"given-unchecked", "derivation-value",
	] {
		_finding_locations(rule, _files) == []
	}
}

test_required_fields_by_type if {
	every pointer in ["0/cell", "0/value", "2/source", "4/run_id", "5/from", "5/type"] {
		_finding_locations("schema", fixture.remove_value(_files, _registry, $"/claims/{pointer}")) == _in_registry
	}
	every pair in [["0/cell", "2B"], ["0/value", true], ["5/from", []]] {
		_finding_locations("schema", _set_registry_value($"/claims/{pair[0]}", pair[1])) == _in_registry
	}
	_finding_locations("coverage", _set_registry_value("/claims/0/value", null)) == []
}

test_empty_claims if _finding_locations("empty-claims", _set_registry_value("/claims", [])) == _in_registry

test_duplicate_id if _finding_locations("duplicate-id", _set_registry_value("/claims/1/id", "R1")) == _in_registry

test_no_result_claim if {
	files := _set_registry_value("/claims/3/type", "validation")
	_finding_locations("no-result-claim", files) == _in_registry
	_finding_locations("result-not-in-paper", files) == []
}

test_not_frozen if count(_finding_locations("not-frozen", fixture.remove_value(_files, _registry, "/frozen"))) == 2

test_frozen_changed if {
	_finding_locations(
		"frozen-changed",
		object.union(_files, {"results/crossings.csv": "a\n"}),
	) == ["results/crossings.csv:1"]
	_finding_locations("frozen-changed", _set_registry_value("/frozen/..~1a.csv", "0")) == _in_registry
}

test_deleted_result_is_reported_once if {
	files := object.remove(_files, ["results/crossings.csv"])
	_finding_locations("frozen-changed", files) == ["results/crossings.csv:1"]
	_finding_locations("claim-value", files) == []
}

test_probe_as_claim if {
	every pair in [["0/run_id", "P1"], ["2/source", "P1"], ["5/from", ["T1", "P1"]]] {
		files := object.union(_set_registry_value($"/claims/{pair[0]}", pair[1]), _probes)
		_finding_locations("probe-as-claim", files) == _in_registry
		_finding_locations("claim-run", files) == []
		_finding_locations("claim-reference", files) == []
	}
}

_probes := {".mathmod/probes.json": json.marshal(data.library.mathmod.examples.probes)}

test_claim_run if {
	every pair in [["run_id", "other"], ["question", "Q2"], ["artifact", "results/crossings.csv"]] {
		_finding_locations("claim-run", _set_registry_value($"/claims/0/{pair[0]}", pair[1])) == _in_registry
	}
	_finding_locations("claim-run", _set_registry_value("/claims/0/question", "Q3")) == []
}

test_claim_value if {
	every pair in [["value", 426.2500005], ["value", "many"], ["cell", "C9"], ["cell", "Other!B2"]] {
		_finding_locations("claim-value", _set_registry_value($"/claims/0/{pair[0]}", pair[1])) == _in_registry
	}
	every value in [426.2500004, "426.250"] {
		_finding_locations("claim-value", _set_registry_value("/claims/0/value", value)) == []
	}
	_finding_locations(
		"claim-value",
		fixture.set_value(_set_registry_value("/claims/0/cell", "B1"), _registry, "/claims/0/value", "passengers "),
	) == []
	_finding_locations("claim-value", _set_registry_value("/claims/4/range", "Other!A1:B2")) == _in_registry
}

test_claim_into_json if {
	claim := {"id": "R9", "question": "Q2", "type": "result", "text": "total", "run_id": "crossings", "value": 16}
	summary := {"results/summary.json": `{"a/b": [{"total": 16, "other": 17}]}`}
	every pointer, expected in {"/a~1b/0/total": [], "/a~1b/0/other": _in_registry, "/a~1b": _in_registry} {
		entry := object.union(claim, {"artifact": "results/summary.json", "pointer": pointer})
		files := object.union(_set_registry_value("/claims/-", entry), summary)
		_finding_locations("schema", files) == []
		_finding_locations("claim-value", files) == expected
	}
	_finding_locations("schema", _set_registry_value("/claims/0/pointer", "total")) == _in_registry
}

test_claim_reference if {
	every pair in [["0/question", "Q3"], ["2/source", "input/a.csv"], ["5/from", ["T9"]], ["5/from", ["D1"]]] {
		_finding_locations("claim-reference", _set_registry_value($"/claims/{pair[0]}", pair[1])) == _in_registry
	}
	_finding_locations("claim-reference", _set_registry_value("/claims/2/source", "H1")) == []
}

test_cycle_is_reported_once if {
	other := {"id": "D2", "question": "Q2", "type": "derivation", "text": "again", "from": ["D1"]}
	files := fixture.set_value(_set_registry_value("/claims/5/from", ["D2"]), _registry, "/claims/-", other)
	_finding_locations("claim-reference", files) == _in_registry
}

test_sensitivity if {
	required := fixture.set_value(_files, ".mathmod/assumption_ledger.yaml", "/assumptions/0/sensitivity_required", true)
	_finding_locations("sensitivity-missing", required) == _in_registry
	varied := fixture.set_value(required, _registry, "/claims/1/type", "sensitivity")
	_finding_locations("sensitivity-missing", fixture.set_value(varied, _registry, "/claims/1/assumption", "H1")) == []
	_finding_locations(
		"claim-reference",
		fixture.set_value(varied, _registry, "/claims/1/assumption", "H2"),
	) == _in_registry
}

test_result_not_in_paper if {
	files := object.union(_files, {_draft: "About 426 people, and no fewer cross ings."})
	_finding_locations("result-not-in-paper", files) == [$"{_draft}:1"]
	_finding_locations("result-not-in-paper", fixture.set_value(files, _registry, "/claims/3/value", "crossings")) == []
}

test_unsupported_number if {
	files := _project_with_sentence("We save\n17.6%, yes 17.6%.")
	_finding_locations("coverage", files) == [$"{_draft}:1"]
	_finding_locations("number-unmatched", files) == [$"{_draft}:12"]
}

test_tables_statements_and_strings_provide_values if {
	files := _project_with_sentence("From 7.0 to 60.0.")
	_finding_locations("number-unmatched", files) == []
	without_statement := object.remove(files, ["input/problem.txt"])
	reworded := fixture.set_value(without_statement, _card, "/questions/Q1/statement", "?")
	_finding_locations("number-unmatched", reworded) == []
	narrowed := fixture.set_value(reworded, _registry, "/claims/4/range", "B2:B3")
	_finding_locations("number-unmatched", narrowed) == [$"{_draft}:11"]
	_finding_locations(
		"number-unmatched",
		fixture.set_value(_project_with_sentence("It is 0.125."), _registry, "/claims/5/value", "12.5%"),
	) == []
}

test_team_number_needs_no_claim if {
	files := _project_with_sentence("Team Control Number 2512345")
	_finding_locations("number-unmatched", files) == [$"{_draft}:11"]
	_finding_locations("number-unmatched", fixture.set_value(files, "project.yaml", "/team_number", 2512345)) == []
}

test_fields_of_other_types_provide_no_value if {
	_finding_locations(
		"number-unmatched",
		fixture.set_value(_project_with_sentence("17.6"), _registry, "/claims/4/value", 17.6),
	) == [$"{_draft}:11"]
}

test_missing_paper_checks_only_claims if {
	_finding_locations("result-not-in-paper", object.remove(_files, [_draft])) == []
}

test_statement_supports_numbers_and_card_does_not if {
	files := _project_with_sentence("The pier holds 350.")
	in_card := fixture.set_value(files, _card, "/questions/Q1/statement", "350")
	_finding_locations("number-unmatched", in_card) == [$"{_draft}:11"]
	_finding_locations("number-unmatched", object.union(files, {"input/problem.txt": "It holds 350."})) == []
}

test_abstract_and_answers_have_no_allowance if {
	every sentence in [
		"## Summary\n\nIt is 17.6.", "## 结论\n\n为 $s=17.6$。", "**Answer:**\n\n$17.6\\%$", "So:\n\n426.25 is up 17.6%.",
	] {
		_finding_locations("answer-unmatched", _project_with_sentence(sentence)) == [$"{_draft}:13"]
	}
	_finding_locations("answer-unmatched", _project_with_sentence("It is 17.6.")) == []
}

test_inline_equations if {
	_finding_locations("number-unmatched", _project_with_sentence("It is $17.6$.")) == [$"{_draft}:11"]
	parameter := _project_with_sentence("Let $a_1=17.6$ in $y=2.5x+1$.")
	_finding_locations("parameter-unmatched", parameter) == [$"{_draft}:11"]
	_finding_locations("coverage", parameter) == []
}

test_large_table_supports_only_shown_numbers if {
	rows := [row | some day in numbers.range(1, 200); row := $"{day},{day + 100}.5"]
	table_file := {"results/crossings.csv": concat("\n", array.concat(["day,crossings"], rows))}
	every sentence, expected in {
		"It is 117.5.": [$"{_draft}:11"],
		"It is 117.5.\n\n|a|b|\n|-|-|\n|17|117.5|": [],
		"|a|b|\n|-|-|\n|17|150.5|": [$"{_draft}:13"],
	} {
		files := fixture.set_value(_project_with_sentence(sentence), _registry, "/claims/4/range", "A:B")
		_finding_locations("number-unmatched", object.union(files, table_file)) == expected
	}
}

test_given_is_looked_up if {
	every value, expected in {403.04: _in_registry, "403 people": [], "persons": [], "cars": _in_registry} {
		_finding_locations("given-not-in-source", _set_registry_value("/claims/2/value", value)) == expected
	}
	assumed := _set_registry_value("/claims/2/source", "H1")
	_finding_locations("given-not-in-source", assumed) == _in_registry
	stated := fixture.set_value(assumed, ".mathmod/assumption_ledger.yaml", "/assumptions/0/text", "about 403")
	_finding_locations("given-not-in-source", stated) == []
}

test_given_without_text_is_unchecked if {
	files := object.union(_files, {"input/passengers.csv": "PK\u0003\u0004"})
	_finding_locations("given-unchecked", files) == _in_registry
	_finding_locations("given-not-in-source", files) == []
}

_derivation_findings(fields) := _finding_locations("derivation-value", _set_registry_value("/claims/-", claim)) if {
	claim := object.union({"id": "D2", "question": "Q2", "type": "derivation", "text": "x", "from": ["R1", "R3"]}, fields)
}

test_formula_is_recomputed if {
	every fields in [
		{"formula": "R1 / R3 + 1.0", "value": 54.28},
		{"formula": `claims["R3"] / 64.0`, "value": "12.5%"},
		{"formula": "size(T1)", "value": 2, "from": ["T1"]},
		{"value": 434.25}, {"value": 16, "from": ["T1"]}, {},
	] {
		_derivation_findings(fields) == []
	}
	every fields in [
		{"formula": "R1 / R3", "value": 54.28}, {"formula": "R2", "value": 449.5},
		{"formula": "R1 * 0.0 + 17.6", "value": 17.6}, {"value": 17.6},
	] {
		_derivation_findings(fields) == _in_registry
	}
}

test_workbook_stays_frozen_while_its_cells_are_equal if {
	path := "results/plan.xlsx"
	workbook := tables.build_workbook([{"name": "Plan", "rows": [["a"], [1]]}])
	contract := ".mathmod/result_contract.yaml"
	listed := fixture.apply_patch(object.union(_files, {path: workbook}), contract, [
		{"op": "add", "path": "/artifacts/-", "value": {"path": path, "question": "Q2", "role": "intermediate"}},
		{"op": "add", "path": "/rules/-", "value": {"id": "plan", "artifact": path, "kind": "exists"}},
	])
	frozen := object.union(listed, {_registry: testing.do("mathmod.freeze", {}, listed).files[_registry]})
	resaved := object.union(frozen, {path: {"members": {"docProps/core.xml": "<later/>"}}})
	_finding_locations("frozen-changed", resaved) == []
	changed := object.union(frozen, {path: tables.build_workbook([{"name": "Plan", "rows": [["a"], [2]]}])})
	_finding_locations("frozen-changed", changed) == [$"{path}:1"]
}
