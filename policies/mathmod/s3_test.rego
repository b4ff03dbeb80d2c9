package mathmod.s3_test

import data.mathmod.fixture_test
import data.mathmod.runs_fixture_test as fixture

finding_locations(rule, files) := testing.alone($"mathmod/s3/{rule}", files)

project_with(extra) := object.union(fixture.computed, extra)

at_receipt := [".mathmod/receipts/runs/crossings.json:1"]

at_manifest := [".mathmod/run_manifest.json:1"]

test_recorded_runs_pass if {
	files := project_with({"src/__pycache__/solver.pyc": "x", "src/.DS_Store": "x"})
	every rule in [
		"question-not-computed", "receipt-invalid", "unsafe-path", "path-overlap", "code-outside-src", "output-in-src",
		"output-unmapped", "artifact-unproduced", "duplicate-producer", "run-cycle", "input-changed", "code-changed",
		"output-changed", "run-invalidated",
	] {
		finding_locations(rule, files) == []
	}
}

test_failed_run_is_ignored if {
	files := fixture_test.set_value(fixture.computed, fixture.manifest_path, "/runs/0/status", "failed")
	finding_locations("question-not-computed", files) == at_manifest
	finding_locations("artifact-unproduced", files) == ["results/crossings.csv:1"]
	finding_locations("receipt-invalid", files) == []
}

test_receipt_must_match_manifest_row if {
	every files in [
		object.remove(fixture.computed, [fixture.receipt_path("crossings")]),
		project_with({fixture.receipt_path("crossings"): "{"}),
		project_with({fixture.receipt_path("crossings"): "[]"}),
		fixture_test.set_value(fixture.computed, fixture.receipt_path("crossings"), "/nonce", "01"),
		fixture.forge_receipt({"exit_code": 1}),
		fixture.forge_receipt({"inputs": null}),
		fixture.forge_receipt({"started_at": "noon"}),
		fixture.forge_receipt({"finished_at": "2030-05-01T07:59:59Z"}),
	] {
		finding_locations("receipt-invalid", files) == at_receipt
	}
}

test_receipt_of_another_run_is_invalid if {
	files := fixture_test.set_value(fixture.computed, fixture.manifest_path, "/runs/0/run_id", "other")
	moved := object.union(files, {fixture.receipt_path("other"): files[fixture.receipt_path("crossings")]})
	finding_locations("receipt-invalid", moved) == [".mathmod/receipts/runs/other.json:1"]
}

test_duplicate_run_id_is_reported_once if {
	row := {"run_id": "crossings", "status": "failed", "receipt_sha256": ""}
	files := fixture_test.set_value(fixture.computed, fixture.manifest_path, "/runs/-", row)
	finding_locations("receipt-invalid", files) == at_manifest
	finding_locations("question-not-computed", files) == []
	finding_locations("artifact-unproduced", files) == []
}

test_unsafe_paths if {
	every fields in [
		{"cwd": ".."}, {"inputs": {"/etc/hosts": "0"}}, {"outputs": {".mathmod/state.json": "0"}},
		{"code": {"../x.sh": "0"}},
	] {
		finding_locations("unsafe-path", fixture.forge_receipt(fields)) == at_receipt
	}
	finding_locations("input-changed", fixture.forge_receipt({"inputs": {"../x": "0"}})) == []
}

test_overlapping_paths if {
	finding_locations("path-overlap", fixture.forge_receipt({"inputs": {"./results/crossings.csv": "0"}})) == at_receipt
	finding_locations("path-overlap", fixture.forge_receipt({"inputs": {"src/solver.py": "0"}})) == at_receipt
}

test_interpreter_options_can_name_the_script if {
	code := {"src/q1.m": "0", "src/q1.py": "0", "src/q1.R": "0", "src/model/__main__.py": "0"}
	every argv in [
		["matlab", "-batch", "run('src/q1.m')"], ["matlab", "-nodisplay", "-r", "run src/q1; exit"],
		["python3", "-m", "src.q1"], ["python3", "-m", "src.model"], ["Rscript", "--vanilla", "src/q1.R"],
		["Rscript", "-e", `source("src/q1.R", encoding = "UTF-8")`],
	] {
		finding_locations("code-outside-src", fixture.forge_receipt({"argv": argv, "code": code})) == []
	}
	every argv in [
		["matlab", "-batch", "run('src/q1.m'); writematrix(7, 'results/a.csv')"], ["matlab", "-batch", "run('q1.m')"],
		["python3", "-m", "timeit", "src/q1.py"], ["python3", "-c", "pass", "-m", "src.q1"],
		["Rscript", "-e", "1", "-e", "source('src/q1.R')"],
	] {
		finding_locations("code-outside-src", fixture.forge_receipt({"argv": argv, "code": code})) == at_receipt
	}
}

test_code_must_be_a_file_in_src if {
	every argv in [["sh", "other.sh"], ["sh", "-c", "true", "src/crossings.sh"], ["sh", "src"]] {
		finding_locations("code-outside-src", fixture.forge_receipt({"argv": argv})) == at_receipt
	}
	finding_locations(
		"code-outside-src",
		fixture.forge_receipt({"cwd": "src", "argv": ["sh", "./crossings.sh", "-m"]}),
	) == []
}

test_outputs_must_be_artifacts if {
	in_src := fixture.forge_receipt({"outputs": {"src/out.csv": "0"}})
	finding_locations("output-in-src", in_src) == at_receipt
	finding_locations("output-unmapped", in_src) == []
	finding_locations("output-unmapped", fixture.forge_receipt({"outputs": {}})) == at_receipt
	finding_locations("output-unmapped", fixture.forge_receipt({"outputs": {"results/other.csv": "0"}})) == at_receipt
	count(finding_locations("output-unmapped", object.remove(fixture.computed, [".mathmod/result_contract.yaml"]))) == 2
	finding_locations("output-unmapped", project_with({".mathmod/result_contract.yaml": "["})) == []
}

test_duplicate_producer if {
	finding_locations(
		"duplicate-producer",
		fixture.forge_receipt({"outputs": {"results/forecast.csv": "0"}}),
	) == at_receipt
}

test_cycle_is_reported_once if {
	looped := object.union(fixture.build_receipt("forecast"), {"inputs": {"results/crossings.csv": "0"}})
	behind := object.union(fixture.build_receipt("crossings"), {"run_id": "a"})
	files := fixture.build_project_with_runs([looped, fixture.build_receipt("crossings"), json.patch(behind, [{
		"op": "replace", "path": "/outputs", "value": {},
	}])])
	finding_locations("run-cycle", files) == at_receipt
}

test_changed_file_is_reported_once_for_all_runs if {
	finding_locations("input-changed", project_with({"input/passengers.csv": "day\n"})) == ["input/passengers.csv:1"]
	finding_locations(
		"output-changed",
		object.remove(fixture.computed, ["results/crossings.csv"]),
	) == ["results/crossings.csv:1"]
	files := object.remove(project_with({"src/new.py": "", "src/solver.py": ""}), ["src/lines/fit.py"])
	finding_locations("code-changed", files) == ["src/lines/fit.py:1", "src/new.py:1", "src/solver.py:1"]
}

test_invalidated_run_still_covers_its_question if {
	files := project_with({".mathmod/state.json": `{"compute_epochs": {"Q2": 1}}`})
	finding_locations("run-invalidated", files) == at_receipt
	finding_locations("question-not-computed", files) == []
}

replay_findings(rule, outcome, changes) := testing.given($"mathmod/s3/{rule}", {"replay": replay}, files) if {
	replay := {
		"receipt": fixture.build_receipt("crossings"),
		"nonce": "ab",
		"outcome": object.union(fixture.successful_outcome, outcome),
	}
	copy := {location: content | some path, content in fixture.with_code; location := $"copy/{path}"}
	files := object.union_n([fixture.computed, copy, changes])
}

test_replay_must_succeed_without_changing_inputs if {
	replay_findings("replay-failed", {}, {}) == []
	every outcome in [{"nonce": "cd"}, {"exit_code": 1}, {"ending": "timed-out"}] {
		replay_findings("replay-failed", outcome, {}) == at_receipt
	}
	replay_findings("replay-failed", {}, {"copy/results/forecast.csv": ""}) == at_receipt
	replay_findings("replay-failed", {}, {"copy/src/new.py": ""}) == at_receipt
}

test_replay_must_produce_same_bytes if {
	replay_findings("replay-mismatch", {}, {}) == []
	every output in ["day\n", {"link": "../../results/crossings.csv"}, {"link": "nothing"}] {
		replay_findings("replay-mismatch", {}, {"copy/results/crossings.csv": output}) == ["results/crossings.csv:1"]
	}
	replay_findings("replay-mismatch", {"exit_code": 1}, {"copy/results/crossings.csv": ""}) == []
}

test_replayed_figure_must_be_nonempty if {
	path := ".mathmod/result_contract.yaml"
	contract := object.filter(fixture_test.set_value(fixture.computed, path, "/artifacts/1/role", "figure"), [path])
	replay_findings("replay-mismatch", {}, object.union(contract, {"copy/results/crossings.csv": "other"})) == []
	replay_findings("replay-mismatch", {}, object.union(contract, {"copy/results/crossings.csv": ""})) != []
}

test_replay_not_run_is_reported_only_by_check if {
	finding_locations("replay-not-run", fixture.computed) == at_manifest
	testing.given("mathmod/s3/replay-not-run", {"audit": true}, fixture.computed) == []
}

build_relationships(kind, to) := $`<Relationships><Relationship Id="s" Type="x/{kind}" Target="{to}"/></Relationships>`

build_workbook(value, saved) := {"members": {
	"_rels/.rels": build_relationships("officeDocument", "xl/workbook.xml"),
	"xl/workbook.xml": `<workbook xmlns:r="r"><sheets><sheet name="a" r:id="s"/></sheets></workbook>`,
	"xl/_rels/workbook.xml.rels": build_relationships("worksheet", "s.xml"),
	"xl/s.xml": $`<worksheet><sheetData><row r="1"><c r="A1"><v>{value}</v></c></row></sheetData></worksheet>`,
	"docProps/core.xml": $`<saved>{saved}</saved>`,
}}

test_workbooks_are_compared_by_their_cells if {
	receipt := json.patch(
		fixture.build_receipt("crossings"),
		[{"op": "replace", "path": "/outputs", "value": {"a.xlsx": "0"}}],
	)
	fields := {"replay": {"receipt": receipt, "nonce": "ab", "outcome": fixture.successful_outcome}}
	copy := {location: content | some path, content in fixture.with_code; location := $"copy/{path}"}
	every value, finding in {8: [], 9: ["a.xlsx:1"]} {
		workbooks := {"a.xlsx": build_workbook(8, 1), "copy/a.xlsx": build_workbook(value, 2)}
		files := object.union_n([fixture.computed, copy, workbooks])
		testing.given("mathmod/s3/replay-mismatch", fields, files) == finding
	}
}
