package mathmod.do.audit_test

import data.mathmod.fixture_test
import data.mathmod.protocol_fixture_test as protocol
import data.mathmod.runs_fixture_test as fixture

computed := object.union(fixture.computed, protocol.frozen)

run_audit(files) := testing.do("mathmod.audit", {}, files)

error_rules(result) := {finding.rule | some finding in result.answer.findings; finding.level == "error"}

test_audit_records_stages_and_withdraws_release if {
	result := run_audit(object.union(computed, {
		".mathmod/release_manifest.json": "{}",
		".mathmod/state.json": `{"status": "VALIDATED", "generation": 4, "release_ready": true}`,
	}))
	[result.failed, result.answer.error, result.answer.generation] == [true, "GATE_FAILED", 5]
	[result.answer.gates.S4, result.answer.gates.S5, result.answer.gates.S6] == ["PASS", "FAIL", "BLOCKED"]
	error_rules(result) == {"mathmod/s5/file-missing"}
	result.changed == {".mathmod/release_manifest.json", ".mathmod/state.json", ".mathmod/report.json"} | {path |
		some stage, _ in result.answer.gates
		path := $".mathmod/receipts/{stage}.json"
	}
	state := fixture_test.parse_file(result.files, ".mathmod/state.json")
	[state.status, state.generation, state.release_ready] == ["AUDITED", 5, false]
	fixture_test.parse_file(result.files, ".mathmod/receipts/S9.json") == {
		"stage": "S9", "status": "BLOCKED", "generation": 5, "validity_epoch": 0, "findings": [],
	}
}

test_failed_replay_blocks_later_gates if {
	result := run_audit(object.union(fixture.forge_receipt({"inputs": {}}), protocol.frozen))
	[result.answer.gates.S3, result.answer.gates.S4] == ["FAIL", "BLOCKED"]
	error_rules(result) == {"mathmod/s3/replay-failed"}
}

test_replay_finds_project_interpreter if {
	files := fixture.forge_receipt({"argv": [".venv/bin/sh", "src/crossings.sh"]})
	run_audit(object.union_n([files, protocol.frozen, {".venv/bin/sh": {"link": "/bin/sh"}}])).answer.gates.S3 == "PASS"
}

test_no_replay_until_static_rules_pass if {
	error_rules(run_audit(object.union(computed, {"src/forecast.sh": "exit 1"}))) == {"mathmod/s3/code-changed"}
}

test_audit_refusals if {
	run_audit({"notes.txt": ""}).answer.error == "PROJECT_INVALID"
	run_audit(object.union(computed, {".mathmod/state.json": "{"})).answer.error == "STATE_CORRUPT"
	run_audit(object.union(computed, {"project.yaml": "["})).answer.gates.S0 == "FAIL"
}

finished := protocol.set_statuses(computed, {id: "DONE" |
	some id, _ in fixture_test.parse_file(computed, protocol.state_path).tasks
})

test_finalize_refuses_unfinished_work if {
	cause := {"question": "Q1", "from-stage": "S6", "reason": "why"}
	every code, files in {
		"NO_PLAN": fixture.computed,
		"NO_STATE": object.remove(computed, [protocol.state_path]),
		"INVALIDATION_PENDING": protocol.apply_action(computed, "invalidate", cause),
		"TASKS_NOT_DONE": computed,
		"REVIEW_REQUIRED": fixture_test.set_value(finished, "project.yaml", "/review_after", ["D_RELEASE"]),
		"WORK_REQUESTS_OPEN": protocol.apply_action(finished, "request-work", object.union(cause, {"worker": "w"})),
		"UNREADABLE": object.union(finished, {`submission/a\b.txt`: ""}),
		"GATE_FAILED": finished,
	} {
		protocol.action_error(files, "finalize", {}) == code
	}
}
