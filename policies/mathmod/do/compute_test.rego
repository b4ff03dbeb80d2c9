package mathmod.do.compute_test

import data.mathmod.fixture_test
import data.mathmod.runs_fixture_test as fixture

now := "2030-05-02T08:00:00Z"

run_compute(files, fields) := testing.do("mathmod.compute", {"spec": "spec.json", "now": now}, all_files) if {
	all_files := object.union(files, {"spec.json": json.marshal(object.union(fixture.specs.forecast, fields))})
}

run_script(script) := run_compute(object.union(fixture.with_code, {"src/forecast.sh": script}), {"timeout_seconds": 2})

run_stale(files) := testing.do("mathmod.compute", {"stale": true}, files)

manifest_rows(result) := [[row.run_id, row.status] |
	some row in fixture_test.parse_file(result.files, fixture.manifest_path).runs
]

test_run_is_recorded if {
	files := object.remove(fixture.with_code, ["results/forecast.csv", "results/crossings.csv"])
	result := run_compute(object.union(files, {".mathmod/state.json": `{"compute_epochs": {"Q1": 2, "Q2": 1}}`}), {})
	result.answer == {"run_id": "forecast", "status": "success"}
	receipt := fixture_test.parse_file(result.files, fixture.receipt_path("forecast"))
	object.remove(receipt, ["nonce", "environment"]) == object.union(
		object.remove(fixture.build_receipt("forecast"), ["nonce", "environment"]),
		{
			"started_at": now, "finished_at": now, "timeout_seconds": 3600, "compute_epochs": {"Q1": 2},
			"source_tree_hash": crypto.sha256(json.marshal(receipt.code)),
		},
	)
	object.keys(receipt.environment) == {"os", "arch", "program"}
	testing.alone("mathmod/s3/receipt-invalid", result.files) == []
}

test_process_receives_id_and_nonce_and_has_no_output_limit if {
	result := run_script(`echo "$MATHMOD_RUN_ID $MATHMOD_NONCE" > results/forecast.csv; head -c 20000000 /dev/zero`)
	not result.failed
	nonce := fixture_test.parse_file(result.files, fixture.receipt_path("forecast")).nonce
	regex.match(`^[0-9a-f]{32}$`, nonce)
	result.files["results/forecast.csv"] == $"forecast {nonce}\n"
}

test_failure_is_recorded if {
	every script, reason in {
		"echo broken >&2; exit 3": `it exited with 3, saying "broken"`,
		"exec sleep 60": "sh did not finish in 2 s",
		"rm results/forecast.csv": "it left no results/forecast.csv",
		"echo >> input/passengers.csv; echo > src/new.py": "input/passengers.csv, src/new.py changed while it ran",
	} {
		result := run_script(script)
		result.failed
		[result.answer.error, result.answer.reason] == ["RUN_FAILED", reason]
		manifest_rows(result) == [["forecast", "failed"]]
	}
}

test_rerun_replaces_manifest_row if {
	result := run_compute(fixture.computed, fixture.specs.crossings)
	manifest_rows(result) == [["crossings", "success"], ["forecast", "success"]]
}

test_invalid_spec_is_refused if {
	every fields, errors in {
		{"run_id": "../x"}: ["schema"],
		{"argv": []}: ["schema"],
		{"inputs": null}: ["schema"],
		{"questions": ["Q3"]}: ["schema"],
		{"timeout_seconds": 0}: ["schema"],
		{"cwd": "/"}: ["unsafe-path"],
		{"outputs": ["project.yaml/x"]}: ["unsafe-path"],
		{"outputs": []}: ["output-unmapped"],
		{"outputs": ["src/x"], "inputs": ["src/solver.py"]}: ["output-in-src", "path-overlap"],
		{"argv": ["sh", "src/none.sh"]}: ["code-outside-src"],
	} {
		answer := run_compute(fixture.with_code, fields).answer
		[answer.error, answer.errors] == ["RUN_SPEC_INVALID", errors]
	}
}

test_refusals if {
	run_compute(fixture.with_code, {"inputs": ["input/none.csv"]}).answer.error == "INPUT_MISSING"
	run_compute(object.union(fixture.with_code, {fixture.manifest_path: "{"}), {}).answer.error == "STATE_CORRUPT"
	run_compute(object.union(fixture.with_code, {".mathmod/state.json": "{"}), {}).answer.error == "STATE_CORRUPT"
	run_compute(
		object.union(fixture.with_code, {".mathmod/result_contract.yaml": "["}),
		{},
	).answer.errors == ["output-unmapped"]
	run_compute(object.union(fixture.with_code, {"src/lib": {"link": "../input"}}), {}).answer.errors == ["unsafe-path"]
	run_compute(object.union(fixture.with_code, {`src/a\b.py`: ""}), {}).answer.errors == ["unsafe-path"]
	testing.do("mathmod.compute", {"spec": "none.json"}, fixture.with_code).answer.errors == ["schema"]
}

test_stale_runs_are_checked_and_rerun_in_order if {
	run_stale(fixture.computed).answer == {"rerun": []}
	run_stale(fixture.with_code).answer == {"rerun": []}
	run_stale(object.union(fixture.computed, {"src/new.py": ""})).answer == {"rerun": ["forecast", "crossings"]}

	# The producer puts right what had made its consumer stale.
	edited := object.union(fixture.computed, {"input/passengers.csv": "day\n", "results/forecast.csv": "day\n"})
	run_stale(edited).answer == {"rerun": ["forecast"]}
}

test_stale_stops_at_first_failure if {
	result := run_stale(object.union(fixture.computed, {"src/forecast.sh": "exit 1"}))
	[result.answer.error, result.answer.rerun] == ["RUN_FAILED", ["forecast"]]
	manifest_rows(result) == [["crossings", "success"], ["forecast", "failed"]]
}

test_stale_requires_valid_receipts if {
	answer := run_stale(fixture.forge_receipt({"exit_code": 1})).answer
	[answer.error, answer.errors] == ["GATE_FAILED", ["receipt-invalid"]]
}

test_forgotten_run_leaves_artifact_unproduced if {
	result := testing.do("mathmod.forget-run", {"run-id": "crossings"}, fixture.computed)
	manifest_rows(result) == [["forecast", "success"]]
	result.changed == {fixture.manifest_path, fixture.receipt_path("crossings"), ".mathmod/events.jsonl"}
	count(testing.alone("mathmod/s3/artifact-unproduced", result.files)) == 1
	testing.do("mathmod.forget-run", {"run-id": "crossings"}, result.files).answer.error == "UNKNOWN_RUN"
}

test_recorded_run_restores_archived_drafts if {
	released := object.union(fixture.computed, {".mathmod/.drafts/paper.md": "Draft."})
	result := run_stale(object.union(released, {"src/solver.py": "LIMIT = 10\n"}))
	result.answer == {"rerun": ["forecast", "crossings"]}
	result.files[".mathmod/work/paper.md"] == "Draft."
	not result.files[".mathmod/.drafts/paper.md"]

	run_stale(released).files[".mathmod/.drafts/paper.md"] == "Draft."
}
