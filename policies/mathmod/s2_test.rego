package mathmod.s2_test

import data.mathmod.fixture_test
import data.mathmod.protocol_fixture_test as protocol

_finding_locations(name, files) := testing.alone($"mathmod/s2/{name}", files)

_route_errors(files, mode) := protocol.ask_decision(files, "validate-route", {"question": "Q2", "mode": mode}).errors

_set_route_value(files, pointer, value) := fixture_test.set_value(files, protocol.q2_route, pointer, value)

# Maps each rule to a pointer into Q2's frozen route and a value that violates the rule.
_invalid_values := {
	"route-schema": ["/candidates/0/id", 7],
	"duplicate-id": ["/baselines/0/id", "c2"],
	"baseline-missing": ["/baselines", []],
	"formal-width": ["/candidates/1/kind", "control"],
	"candidate-field": ["/candidates/1/cost", " "],
	"method-unknown": ["/candidates/1/method_id", "tea-leaves"],
	"method-conflict": ["/candidates/1/method", "lp"],
	"evidence-format": ["/candidates/1/probe_evidence_ids", ["P1", "P1"]],
	"routing-evidence-empty": ["/candidates/1/routing_evidence_ids", []],
	"routing-evidence-unfounded": ["/candidates/1/routing_evidence_ids", ["milp.core"]],
	"probe-unknown": ["/candidates/1/probe_evidence_ids", ["P9"]],
	"probe-count": ["/candidates/0/probe_evidence_ids", []],
	"selection-missing": ["/selection", null],
	"selection-baseline": ["/selection/candidate_id", "b0"],
	"selection-unknown": ["/selection/candidate_id", "c9"],
	"selected-rejected": ["/candidates/0/rejection_reason", " "],
	"rejection-missing": ["/candidates/1/rejection_reason", ""],
	"selection-stale": ["/candidates/1/fit", "reworded"],
	"selection-source": ["/selection/source_attempt", 2],
}

_others := [
	"plan-missing", "plan-stale", "invalidation-pending", "route-missing", "signature-unknown",
	"probe-foreign", "ambiguity-open", "contraindicated",
]

test_frozen_routes_pass if {
	frozen := protocol.frozen
	every name in array.concat(sort(object.keys(_invalid_values)), _others) {
		_finding_locations(name, frozen) == []
	}
}

test_route_errors_are_reported_in_route if {
	frozen := protocol.frozen
	every name, change in _invalid_values {
		_finding_locations(name, _set_route_value(frozen, change[0], change[1])) == [$"{protocol.q2_route}:1"]
	}
}

test_missing_plan_skips_other_rules if {
	_finding_locations("plan-missing", fixture_test.anchored) == [$"{protocol.plan_path}:1"]
	_finding_locations("plan-missing", protocol.apply_action(protocol.routed, "plan", {})) == [$"{protocol.state_path}:1"]
	_finding_locations("route-missing", fixture_test.anchored) == []
}

test_missing_or_invalid_route_is_only_error if {
	_finding_locations("route-missing", object.remove(protocol.frozen, [protocol.q1_route])) == [$"{protocol.q1_route}:1"]
	_route_errors(object.remove(protocol.routed, [protocol.q2_route]), "frozen") == ["route-missing"]
	_route_errors(object.union(protocol.routed, {protocol.q2_route: "{"}), "frozen") == ["route-schema"]
	copying := {"op": "copy", "from": "/probes/0", "path": "/probes/1"}
	repeated := fixture_test.apply_patch(protocol.routed, ".mathmod/probes.json", [copying])
	_route_errors(repeated, "frozen") == ["route-schema"]
}

test_changed_signature_makes_plan_and_selection_stale if {
	files := fixture_test.set_value(
		protocol.frozen,
		".mathmod/problem_signature.yaml",
		"/questions/Q1/traits",
		["seasonal"],
	)
	_finding_locations("plan-stale", files) == [$"{protocol.plan_path}:1"]
	count(_finding_locations("selection-stale", files)) == 1
	count(_finding_locations("contraindicated", files)) == 1
}

test_invalidation_is_pending_until_applied if {
	files := protocol.apply_action(protocol.frozen, "invalidate", {"question": "Q2", "from-stage": "S6", "reason": "typo"})
	_finding_locations("invalidation-pending", files) == [$"{protocol.state_path}:2"]
}

test_sparse_signature_supports_no_evidence if {
	files := fixture_test.set_value(
		protocol.started,
		".mathmod/problem_signature.yaml",
		"/questions/Q2/objective",
		"unknown",
	)
	_finding_locations("signature-unknown", files) == [$"{protocol.q2_route}:1"]
	_route_errors(files, "draft") == ["signature-unknown"]
}

test_probe_foreign if {
	files := fixture_test.set_value(protocol.started, protocol.q1_route, "/candidates/0/probe_evidence_ids", ["P1"])
	_finding_locations("probe-foreign", files) == [$"{protocol.q1_route}:1"]
}

test_open_high_risk_ambiguity_fails_freeze_but_not_draft if {
	registry := ".mathmod/ambiguity_registry.yaml"
	open := fixture_test.remove_value(protocol.started, registry, "/ambiguities/0/selected")
	files := fixture_test.set_value(open, registry, "/ambiguities/0/risk", "high")
	_finding_locations("ambiguity-open", files) == [$"{protocol.q2_route}:1"]
	_route_errors(files, "draft") == []
}

test_custom_method_requires_knowledge_gap if {
	named := _set_route_value(protocol.routed, "/candidates/1/method_id", "custom:tides")
	custom := _set_route_value(named, "/candidates/1/routing_evidence_ids", ["sig.objective.optimize"])
	_route_errors(custom, "freeze") == ["method-unknown"]
	_route_errors(_set_route_value(custom, "/candidates/1/knowledge_gap", "no method models tides"), "freeze") == []
}

test_new_proposal_or_uncited_probe_keeps_selection_valid if {
	probe := {"id": "P2", "question": "Q2", "finding": "more"}
	files := fixture_test.set_value(
		_set_route_value(protocol.frozen, "/proposal", "c2"),
		".mathmod/probes.json",
		"/probes/-",
		probe,
	)
	_route_errors(files, "frozen") == []
}

test_invalid_signature_value_fails if {
	files := fixture_test.set_value(
		protocol.routed,
		".mathmod/problem_signature.yaml",
		"/questions/Q2/objective",
		"optimise",
	)
	_route_errors(files, "freeze") == ["signature-unknown"]
}

test_route_validation_ignores_unrelated_files if {
	files := object.remove(protocol.routed, [".mathmod/question_graph.yaml", ".mathmod/assumption_ledger.yaml"])
	_route_errors(object.union(files, {".mathmod/reviews.json": "{"}), "freeze") == []
	_route_errors(object.remove(files, [".mathmod/ambiguity_registry.yaml"]), "freeze") == ["prerequisite"]
}

test_corrupt_state_is_not_reported_in_routes if {
	files := fixture_test.remove_value(protocol.frozen, protocol.state_path, "/tasks/Q2:WRITER:write")
	_finding_locations("plan-missing", files) == [$"{protocol.state_path}:1"]
	_finding_locations("selection-source", files) == []
}

test_width_with_min_above_max_always_fails if {
	files := fixture_test.set_value(protocol.started, protocol.plan_path, "/questions/Q2/strategy_width/min", 7)
	_route_errors(
		fixture_test.set_value(files, protocol.plan_path, "/questions/Q2/strategy_width/max", 1),
		"draft",
	) == ["formal-width"]
}
