package mathmod.do.plan_test

import data.mathmod.fixture_test
import data.mathmod.protocol_fixture_test as protocol

_signature := ".mathmod/problem_signature.yaml"

_graph := ".mathmod/question_graph.yaml"

_task_dependencies(files) := {task.task_id: task.depends_on |
	some task in fixture_test.parse_file(files, protocol.plan_path).tasks
}

_change_signature(files) := fixture_test.set_value(files, _signature, "/questions/Q1/traits", [])

test_task_dependencies if {
	needs := _task_dependencies(protocol.started)
	needs["Q2:ANALYST:strategy"] == ["Q2:ANALYST:anchor", "Q1:ANALYST:anchor"]
	needs["Q1:COMPUTER:compute"] == ["Q1:ANALYST:strategy"]
	needs["Q2:COMPUTER:compute"] == ["Q2:ANALYST:reconsider", "Q1:COMPUTER:compute"]
	needs["Q1:ATTACKER:attack"] == ["Q1:WRITER:write", "Q2:WRITER:write"]
	needs["Q2:ATTACKER:attack"] == ["Q2:WRITER:write"]
	needs["Q2:ACCEPTOR:accept"] == ["Q2:ATTACKER:attack", "Q1:ACCEPTOR:accept"]
}

test_closing_question_is_last_in_dependency_order if {
	apart := fixture_test.set_value(protocol.routed, _graph, "/questions/Q2/depends_on", [])
	files := fixture_test.set_value(apart, _graph, "/questions/Q1/depends_on", ["Q2"])
	planned := protocol.run_action(files, "plan", {})
	planned.answer.task_ids[0] == "Q2:ANALYST:anchor"
	_task_dependencies(planned.files)["Q1:WRITER:write"] == ["Q1:COMPUTER:compute", "Q2:WRITER:write"]
}

test_width_depends_on_risks_and_open_ambiguities if {
	protocol.ask_decision(protocol.routed, "width", {"question": "Q1"}) == {
		"risk_score": 2, "risk_band": "low",
		"strategy_width": {"min": 1, "max": 1}, "min_probes": 0,
	}
	vague := fixture_test.set_value(
		protocol.routed,
		_signature,
		"/questions/Q1/risk",
		{"ambiguity": "high", "consequence": "low"},
	)
	protocol.ask_decision(vague, "width", {"question": "Q1"}).risk_band == "medium"
	unknown := fixture_test.remove_value(protocol.routed, _signature, "/defaults/risk")
	protocol.ask_decision(unknown, "width", {"question": "Q2"}).risk_score == 18
	open := fixture_test.remove_value(protocol.routed, ".mathmod/ambiguity_registry.yaml", "/ambiguities/0/selected")
	protocol.ask_decision(open, "width", {"question": "Q2"}).risk_score == 8
	protocol.ask_decision(open, "width", {"question": "Q3"}).error == "UNKNOWN_QUESTION"
}

test_only_planning_file_errors_refuse_plan if {
	not protocol.run_action(object.remove(protocol.routed, [".mathmod/problem_card.yaml"]), "plan", {}).failed
	every errors, files in {
		["file-missing"]: object.remove(protocol.routed, [_graph]),
		["schema"]: fixture_test.set_value(protocol.routed, "project.yaml", "/questions", 0),
		["question-missing"]: fixture_test.remove_value(protocol.routed, _signature, "/questions/Q2"),
		["signature-value"]: fixture_test.set_value(protocol.routed, _signature, "/defaults/data_volume", "huge"),
		["unreadable"]: object.union(protocol.routed, {_graph: "questions: ["}),
	} {
		protocol.run_action(files, "plan", {}).answer.errors == errors
	}
}

test_replan_waits_for_leases_and_keeps_only_anchors if {
	running := _change_signature(protocol.claim_task(protocol.probed, "Q1:ANALYST:strategy"))
	protocol.action_error(running, "plan", {}) == "ACTIVE_LEASE"
	protocol.ask_decision(running, "resume", {}).action == "fail"
	later := protocol.run_action(running, "plan", {"now": "2030-05-01T09:00:00Z"})
	later.answer.migration == "reset"
	protocol.task_row(later.files, "Q1:ANALYST:anchor").status == "DONE"
	object.filter(
		protocol.task_row(later.files, "Q1:ANALYST:strategy"),
		["status", "attempts"],
	) == {"status": "READY", "attempts": 1}
	protocol.task_row(later.files, "Q2:PROBER:diagnostic_probe").status == "PENDING"
}

test_legacy_plan_fields_are_derived_from_ids if {
	stored := fixture_test.parse_file(protocol.probed, protocol.plan_path)
	older := object.union(protocol.probed, {protocol.plan_path: json.marshal({
		"planning_inputs": stored.planning_inputs,
		"tasks": [object.filter(task, ["task_id", "depends_on"]) | some task in stored.tasks],
	})})
	protocol.ask_decision(older, "next", {"role": "ANALYST"}).ready == ["Q1:ANALYST:strategy", "Q2:ANALYST:reconsider"]
	protocol.task_row(
		protocol.finish_task(older, "Q2:ANALYST:reconsider"),
		"Q2:ANALYST:reconsider",
	).snapshot.method_id == "milp"
}

test_corrupt_state_requires_force_and_keeps_valid_rows if {
	corrupt := protocol.set_statuses(protocol.probed, {"Q1:WRITER:write": "nearly"})
	protocol.action_error(corrupt, "plan", {}) == "STATE_CORRUPT"
	protocol.action_error(corrupt, "protocol-init", {}) == "STATE_EXISTS"
	mended := protocol.apply_action(corrupt, "protocol-init", {"force": true})
	protocol.task_row(mended, "Q1:WRITER:write").status == "PENDING"
	protocol.task_row(mended, "Q2:PROBER:diagnostic_probe").status == "DONE"
}

test_recovery_from_corrupt_plan_and_state if {
	planned := protocol.apply_action(
		object.union(protocol.routed, {protocol.plan_path: "{", protocol.state_path: "{"}),
		"plan",
		{},
	)
	planned[protocol.state_path] == "{"
	protocol.ask_decision(protocol.apply_action(planned, "protocol-init", {"force": true}), "next", {}).status == "READY"
}

test_force_refuses_active_lease_and_resets_expired_lease if {
	running := protocol.claim_task(protocol.started, "Q1:ANALYST:anchor")
	protocol.action_error(running, "protocol-init", {"force": true}) == "ACTIVE_LEASE"
	forced := protocol.apply_action(running, "protocol-init", {"force": true, "now": "2030-05-01T09:00:00Z"})
	protocol.task_row(forced, "Q1:ANALYST:anchor").status == "READY"
}

test_force_backs_up_corrupt_reviews_and_requests if {
	every name in ["reviews", "work_requests"] {
		corrupt := object.union(protocol.probed, {$".mathmod/{name}.json": "{"})
		protocol.ask_decision(corrupt, "resume", {}).command == "evaluate do mathmod.protocol-init --force"
		mended := protocol.apply_action(corrupt, "protocol-init", {"force": true})
		mended[$".mathmod/work/{name}.corrupt.json"] == "{"
		protocol.ask_decision(mended, "resume", {}).action == "claim"
		protocol.task_row(mended, "Q2:PROBER:diagnostic_probe").status == "DONE"
	}
}

test_force_restarts_all_work_if_epochs_are_lost if {
	corrupt := object.union(protocol.frozen, {".mathmod/state.json": "{"})
	protocol.ask_decision(corrupt, "resume", {}).command == "evaluate do mathmod.protocol-init --force"
	mended := protocol.apply_action(corrupt, "protocol-init", {"force": true})
	fixture_test.parse_file(mended, ".mathmod/state.json").compute_epochs == {"Q1": 1, "Q2": 1}
	count(protocol.run_action(mended, "apply-invalidation", {}).answer.reset) == 14
}

test_state_without_plan_suggests_plan if {
	protocol.run_action(protocol.routed, "protocol-init", {"force": true}).answer.command == "evaluate do mathmod.plan"
}
