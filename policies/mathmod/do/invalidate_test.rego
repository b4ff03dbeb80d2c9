package mathmod.do.invalidate_test

import data.mathmod.fixture_test
import data.mathmod.protocol_fixture_test as protocol

_cause_flags(question, stage) := {"question": question, "from-stage": stage, "reason": "changed"}

_has_selection(files, path) := "selection" in object.keys(fixture_test.parse_file(files, path))

test_dependents_restart_by_stage if {
	every stage, restart in {"S0": {"Q2": "S2"}, "S1": {"Q2": "S2"}, "S2": {"Q2": "S3"}, "S4": {"Q2": "S3"}, "S5": {}} {
		answer := protocol.ask_decision(protocol.routed, "closure", {"question": "Q1", "from-stage": stage})
		answer.restart == object.union(restart, {"Q1": stage})
	}
}

test_cause_requires_question_stage_and_reason if {
	protocol.action_error(protocol.routed, "invalidate", _cause_flags("Q3", "G4")) == "UNKNOWN_QUESTION"
	protocol.action_error(protocol.routed, "invalidate", _cause_flags("Q1", "G4")) == "STAGE_INVALID"
	protocol.action_error(
		protocol.routed,
		"request-work",
		{"question": "Q1", "from-stage": "S4", "worker": "w"},
	) == "REASON_REQUIRED"
}

test_unreadable_graph_is_refused if {
	files := object.remove(protocol.started, [".mathmod/question_graph.yaml"])
	protocol.action_error(files, "invalidate", _cause_flags("Q1", "S1")) == "PLANNING_INPUT_INVALID"
}

test_pending_invalidations_merge_with_separate_epochs if {
	second := protocol.run_action(
		protocol.apply_action(protocol.frozen, "invalidate", _cause_flags("Q2", "S2")),
		"invalidate",
		_cause_flags("Q1", "S4"),
	)
	second.answer == {"invalidation_id": "INV-2", "validity_epoch": 2, "restart": {"Q1": "S4", "Q2": "S2"}}
	state := fixture_test.parse_file(second.files, ".mathmod/state.json")
	[state.strategy_epochs, state.compute_epochs] == [{"Q1": 0, "Q2": 1}, {"Q1": 0, "Q2": 2}]
	applied := protocol.apply_action(second.files, "apply-invalidation", {})
	[_has_selection(applied, protocol.q1_route), _has_selection(applied, protocol.q2_route)] == [true, false]
	protocol.run_action(applied, "invalidate", _cause_flags("Q1", "S9")).answer.restart == {"Q1": "S9"}
}

test_lost_restart_plan_restarts_all_questions if {
	lost := object.remove(
		protocol.apply_action(protocol.frozen, "invalidate", _cause_flags("Q2", "S9")),
		[".mathmod/restart_plan.json"],
	)
	count(protocol.run_action(lost, "apply-invalidation", {}).answer.reset) == 14
	protocol.run_action(lost, "invalidate", _cause_flags("Q2", "S9")).answer.restart == {"Q1": "S1", "Q2": "S1"}
}

test_work_requests_become_one_invalidation if {
	request := object.union(_cause_flags("Q2", "S3"), {"worker": "w"})
	once := protocol.apply_action(protocol.frozen, "request-work", request)
	asked := protocol.apply_action(once, "request-work", object.union(request, {"question": "Q1"}))
	protocol.ask_decision(asked, "resume", {}).command == "evaluate do mathmod.work-requests --consume"
	protocol.run_action(asked, "work-requests", {}).answer == {"open": ["WR-1", "WR-2"]}
	consumed := protocol.run_action(asked, "work-requests", {"consume": true})
	consumed.answer == {"consumed": ["WR-1", "WR-2"], "invalidation_id": "INV-1", "restart": {"Q1": "S3", "Q2": "S3"}}
	protocol.run_action(consumed.files, "work-requests", {"consume": true}).changed == {".mathmod/events.jsonl"}
}

test_invalidation_is_pending_after_epochs_are_lost if {
	applied := protocol.apply_action(
		protocol.apply_action(protocol.started, "invalidate", _cause_flags("Q1", "S3")),
		"apply-invalidation",
		{},
	)
	again := protocol.apply_action(object.remove(applied, [".mathmod/state.json"]), "invalidate", _cause_flags("Q1", "S1"))
	protocol.ask_decision(again, "next", {}).status == "INVALIDATION_PENDING"
}

test_lost_restart_plan_stays_pending_with_corrupt_plan if {
	pending := protocol.apply_action(protocol.started, "invalidate", _cause_flags("Q1", "S1"))
	lost := object.union(object.remove(pending, [".mathmod/restart_plan.json"]), {protocol.plan_path: "{"})
	protocol.run_action(lost, "invalidate", _cause_flags("Q2", "S9")).answer.restart == {"Q1": "S1", "Q2": "S1"}
}

test_apply_without_invalidation_only_logs_event if {
	done := protocol.run_action(protocol.started, "apply-invalidation", {})
	[done.answer, done.changed] == [{"applied": false, "reset": []}, {".mathmod/events.jsonl"}]
}
