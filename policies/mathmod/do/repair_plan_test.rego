package mathmod.do.repair_plan_test

import data.mathmod.fixture_test as fixture
import data.mathmod.protocol_fixture_test as protocol

_data_path := "input/passengers.csv"

_audited := protocol.run_action(object.union(protocol.started, {_data_path: "day\n1\n"}), "audit", {}).files

_finished := protocol.set_statuses(protocol.frozen, {id: "DONE" |
	some id, _ in fixture.parse_file(protocol.frozen, protocol.state_path).tasks
})

_next_action(files) := protocol.ask_decision(files, "resume", {}).action

test_failed_gate_is_planned_and_resumed if {
	answer := protocol.run_action(_audited, "repair-plan", {}).answer
	[item.stage | some item in answer.items] == ["S0"]
	contains(answer.items[0].message, _data_path)
	contains(answer.command, "--question Q1 --from-stage S0")
	_next_action(_audited) == "repair-plan"
}

test_repaired_gate_is_not_planned if {
	restored := object.union(_audited, {_data_path: protocol.started[_data_path]})
	protocol.run_action(restored, "repair-plan", {}).answer.items == []
	_next_action(restored) == "claim"
}

test_unfinished_stage_continues_with_its_task if {
	_next_action(protocol.run_action(protocol.frozen, "audit", {}).files) == "claim"
}

test_finished_tasks_are_checked_without_an_audit if {
	protocol.run_action(_finished, "repair-plan", {}).answer.items[0].stage == "S3"
}

test_invalidation_ends_the_repair_step if {
	audited := protocol.run_action(_finished, "audit", {}).files
	_next_action(audited) == "repair-plan"
	cause := {"question": "Q1", "from-stage": "S3", "reason": "no runs"}
	invalidated := protocol.apply_action(audited, "invalidate", cause)
	_next_action(protocol.apply_action(invalidated, "apply-invalidation", {})) == "claim"
}

test_validator_finding_of_the_audit_is_planned if {
	rule := "mathmod/s9/validator-rejected"
	rejection := {"rule": rule, "level": "error", "path": "a.py", "line": 1, "column": 1, "message": "Q2 violates C1"}
	report := {"validity_epoch": 0, "gates": {"S9": "FAIL"}, "findings": [rejection]}
	files := object.union(_finished, {".mathmod/report.json": json.marshal(report)})
	items := protocol.run_action(files, "repair-plan", {}).answer.items
	[item.question | some item in items; item.source == rule] == ["Q2"]
}
