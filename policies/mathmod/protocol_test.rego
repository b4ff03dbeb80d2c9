package mathmod.protocol_test

import data.mathmod.fixture_test
import data.mathmod.protocol_fixture_test as protocol

_rules := ["plan-corrupt", "state-corrupt", "done-out-of-order", "lease-missing"]

_finding_locations(name, files) := testing.alone($"mathmod/protocol/{name}", files)

test_valid_and_missing_protocol_pass if {
	every files in [
		protocol.claim_task(protocol.anchored, "Q1:ANALYST:strategy"),
		object.union(protocol.routed, {protocol.state_path: "["}),
	] {
		every name in _rules {
			_finding_locations(name, files) == []
		}
	}
}

test_plan_corrupt if {
	started := protocol.started
	every pointer, value in {
		"/tasks/0/task_id": "Q1:WRITER:anchor",
		"/tasks/1/task_id": "Q1:ANALYST:anchor",
		"/tasks/1/stage": "S3",
		"/tasks/1/risk_band": "grave",
		"/tasks/1/depends_on": ["Q9:ANALYST:anchor"],
		"/tasks/0/depends_on": ["Q1:COMPUTER:compute"],
		"/tasks": {},
	} {
		files := fixture_test.set_value(started, protocol.plan_path, pointer, value)
		_finding_locations("plan-corrupt", files)[0] == $"{protocol.plan_path}:1"
		protocol.ask_decision(files, "next", {}).error == "PLAN_CORRUPT"
	}
}

test_state_corrupt if {
	started := protocol.started
	every files in [
		object.union(started, {protocol.state_path: "{"}),
		protocol.set_statuses(started, {"Q1:ANALYST:anchor": "FINISHED"}),
		fixture_test.remove_value(started, protocol.state_path, "/tasks/Q2:WRITER:write"),
		fixture_test.set_value(started, protocol.state_path, "/tasks/Q3:WRITER:write", {"status": "DONE"}),
	] {
		_finding_locations("state-corrupt", files) == [$"{protocol.state_path}:1"]
		protocol.action_error(files, "claim", {"task-id": "Q1:ANALYST:anchor", "worker": "w"}) == "STATE_CORRUPT"
		protocol.ask_decision(files, "resume", {}).command == "evaluate do mathmod.protocol-init --force"
	}
}

test_done_out_of_order if {
	_finding_locations(
		"done-out-of-order",
		protocol.set_statuses(protocol.started, {"Q1:ANALYST:strategy": "DONE"}),
	) == [$"{protocol.state_path}:1"]
}

test_lease_missing if {
	_finding_locations(
		"lease-missing",
		protocol.set_statuses(protocol.started, {"Q1:ANALYST:anchor": "RUNNING"}),
	) == [$"{protocol.state_path}:1"]
}
