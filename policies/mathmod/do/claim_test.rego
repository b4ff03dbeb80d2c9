package mathmod.do.claim_test

import data.mathmod.fixture_test
import data.mathmod.protocol_fixture_test as protocol

_run_claim(files, id) := protocol.run_action(files, "claim", {"task-id": id, "worker": "w"}).answer

_completion_error(files, id, handoff) := protocol.run_complete(files, id, handoff).answer.error

test_refusal_precedence if {
	_run_claim(protocol.routed, "Q1:ANALYST:anchor").error == "NO_PLAN"
	_run_claim(protocol.apply_action(protocol.routed, "plan", {}), "Q1:ANALYST:anchor").error == "NO_STATE"
	_run_claim(protocol.started, "Q1:analyst:anchor").error == "UNKNOWN_TASK"
	_run_claim(protocol.started, "Q1:WRITER:write").error == "TASK_NOT_READY"
	unfrozen := protocol.set_statuses(protocol.anchored, {"Q1:ANALYST:strategy": "DONE"})
	_run_claim(unfrozen, "Q1:COMPUTER:compute").errors == ["selection-missing"]
}

test_unknown_question_is_refused if {
	protocol.ask_decision(protocol.started, "next", {"question": "q1"}).error == "UNKNOWN_QUESTION"
}

test_packet_has_role_content_and_commands if {
	packet := _run_claim(protocol.anchored, "Q2:ANALYST:strategy").packet
	packet.knowledge_bundle.methods[0] == "milp"
	packet.knowledge_bundle.recipes.milp.design
	not packet.knowledge_bundle.recipes.milp.implementation
	packet.knowledge_bundle.diagnostics.errors == []
	packet.knowledge_bundle.audit == []
	packet.width.strategy_width == {"min": 2, "max": 3}
	"milp.core" in packet.routing_evidence.methods.milp
	packet.command == concat(" ", [
		"evaluate do mathmod.complete --task-id Q2:ANALYST:strategy --worker w",
		"--lease-id 'Q2:ANALYST:strategy#1' --summary <summary>",
	])
	packet.deliverables == [{
		"path": protocol.q2_route,
		"schema": "mathmod.route",
		"command": $"evaluate do mathmod.put --path {protocol.q2_route} --from <file> --task-id Q2:ANALYST:strategy",
		"check": "evaluate ask mathmod.validate-route --question Q2 --mode draft",
	}]
}

test_every_task_has_packet_and_acceptor_scope_excludes_code if {
	frozen := protocol.frozen
	ids := object.keys(fixture_test.parse_file(frozen, protocol.state_path).tasks)
	every id in ids {
		statuses := object.union({other: "DONE" | some other in ids}, {id: "READY"})
		packet := _run_claim(protocol.set_statuses(frozen, statuses), id).packet
		packet.deliverables != []
		reads_code := "src/" in packet.read_scope
		reads_code == regex.match(`COMPUTER|ATTACKER`, id)
	}
}

test_only_current_lease_owner_completes if {
	id := "Q1:ANALYST:anchor"
	flags := {"task-id": id, "worker": "w", "result-json": "done.json"}
	protocol.action_error(protocol.started, "complete", flags) == "TASK_NOT_RUNNING"
	running := protocol.claim_task(protocol.started, id)
	protocol.action_error(running, "complete", object.union(flags, {"worker": "x"})) == "WORKER_MISMATCH"
	protocol.action_error(running, "complete", object.union(flags, {"lease-id": $"{id}#0"})) == "LEASE_MISMATCH"
	protocol.run_action(running, "complete", object.union(flags, {"now": "2031-01-01T00:00:00Z"})).answer == {
		"task_id": id, "status": "DONE", "attempts": 1,
		"selection": null, "findings": [],
		"command": "evaluate do mathmod.claim --task-id Q2:ANALYST:anchor --worker <worker>",
	}
}

test_handoff_requires_summary_and_rejects_verdict if {
	id := "Q1:ANALYST:anchor"
	running := protocol.claim_task(protocol.started, id)
	every handoff in [[], {}, {"summary": " "}, {"summary": "done", "verdict": null}] {
		_completion_error(running, id, handoff) == "HANDOFF_INVALID"
	}
	_completion_error(running, id, {"summary": "done", "reopen": {"stage": "S1", "reason": "units"}}) == "REOPEN_INVALID"
}

test_probe_task_requires_enough_own_probes if {
	id := "Q2:PROBER:diagnostic_probe"
	running := protocol.claim_task(protocol.set_statuses(protocol.anchored, {"Q2:ANALYST:strategy": "DONE"}), id)
	every ids in [null, "P1", [], ["P1", "P2"]] {
		_completion_error(running, id, {"summary": "done", "probe_ids": ids}) == "PROBE_INVALID"
	}
	every reopen in [false, {"stage": "S3", "reason": "units"}] {
		_completion_error(running, id, {"summary": "done", "reopen": reopen}) == "REOPEN_INVALID"
	}
}

test_summary_flag_lists_the_probes if {
	id := "Q2:PROBER:diagnostic_probe"
	running := protocol.claim_task(protocol.set_statuses(protocol.anchored, {"Q2:ANALYST:strategy": "DONE"}), id)
	flags := {"task-id": id, "worker": "w", "summary": "probed"}
	done := protocol.apply_action(running, "complete", flags)
	protocol.task_row(done, id).handoff == {"summary": "probed", "probe_ids": ["P1"]}
	protocol.action_error(running, "complete", object.union(flags, {"summary": " "})) == "HANDOFF_INVALID"
	protocol.action_error(object.remove(running, [".mathmod/probes.json"]), "complete", flags) == "PROBE_INVALID"
}

test_resume_is_smaller_than_one_kilobyte if {
	every files in [{}, protocol.started, protocol.frozen] {
		count(json.marshal_with_options(protocol.ask_decision(files, "resume", {}), {"indent": "  "})) < 1000
	}
}

test_freeze_requires_s1 if {
	id := "Q1:ANALYST:strategy"
	running := object.remove(protocol.claim_task(protocol.anchored, id), [".mathmod/external_anchor.md"])
	_completion_error(running, id, {"summary": "done"}) == "S1_INCOMPLETE"
}

test_early_proposal_is_reported_as_cause if {
	id := "Q2:ANALYST:strategy"
	running := fixture_test.set_value(
		protocol.claim_task(protocol.anchored, id),
		protocol.q2_route,
		"/candidates/0/probe_evidence_ids",
		[],
	)
	answer := protocol.run_complete(running, id, {"summary": "done"}).answer
	answer.errors == ["probe-count"]
	contains(answer.message, "leave out the proposal")
}

test_reopen_does_not_freeze if {
	id := "Q2:ANALYST:reconsider"
	handoff := {"summary": "no", "reopen": {"stage": "S2", "reason": "unfit"}}
	reopened := protocol.run_complete(protocol.claim_task(protocol.probed, id), id, handoff)
	reopened.answer == {
		"task_id": id, "status": "PENDING", "attempts": 1, "selection": null, "invalidation_id": "INV-1",
		"command": "evaluate ask mathmod.resume",
	}
	protocol.ask_decision(reopened.files, "next", {"question": "Q2"}).task_id == "Q2:ANALYST:strategy"
}

test_compute_task_requires_claimed_selection if {
	id := "Q1:COMPUTER:compute"
	running := protocol.claim_task(protocol.frozen, id)
	snapshot := $"/tasks/{id}/snapshot"
	handoff := {"summary": "done", "run_ids": ["forecast"]}
	_completion_error(
		fixture_test.set_value(running, protocol.state_path, snapshot, null),
		id,
		handoff,
	) == "CLAIM_SNAPSHOT_MISSING"
	_completion_error(
		fixture_test.set_value(running, protocol.q1_route, "/candidates/0/fit", "other"),
		id,
		handoff,
	) == "ROUTE_INVALID"
	every key, error in {["candidate_id", "c2"]: "CLAIM_SNAPSHOT_STALE", ["route_hash", null]: "CLAIM_SNAPSHOT_MISSING"} {
		_completion_error(
			fixture_test.set_value(running, protocol.state_path, $"{snapshot}/{key[0]}", key[1]),
			id,
			handoff,
		) == error
	}
	_completion_error(running, id, handoff) == "RUN_MISSING"
}

test_retry_does_not_block_and_failure_requires_repair if {
	id := "Q1:ANALYST:strategy"
	running := protocol.claim_task(protocol.finish_task(protocol.probed, "Q2:ANALYST:reconsider"), id)
	flags := {"task-id": id, "worker": "w", "reason": "stuck"}
	protocol.run_action(running, "fail", object.union(flags, {"retry": true})).answer.status == "READY"
	failed := protocol.apply_action(running, "fail", flags)
	protocol.task_row(failed, "Q2:ACCEPTOR:accept").status == "BLOCKED"
	protocol.ask_decision(failed, "resume", {}).action == "repair-plan"
	protocol.run_action(failed, "repair-plan", {}).answer == {
		"items": [{"question": "Q1", "severity": "P0", "stage": "S2", "source": id}],
		"restart": {"Q1": "S2", "Q2": "S3"},
		"command": $"evaluate do mathmod.invalidate --question Q1 --from-stage S2 --reason 'P0 {id}'",
	}
}

test_resume_waits_for_lease_then_reclaims if {
	running := protocol.claim_task(protocol.claim_task(protocol.started, "Q1:ANALYST:anchor"), "Q2:ANALYST:anchor")
	protocol.ask_decision(running, "resume", {}).action == "wait"
	overview := protocol.ask_decision(running, "inspect", {"now": "2030-05-01T09:00:00Z"})
	overview.expired == ["Q1:ANALYST:anchor", "Q2:ANALYST:anchor"]
	later := protocol.ask_decision(running, "resume", {"now": "2030-05-01T09:00:00Z"})
	later.command == "evaluate do mathmod.reclaim --task-id Q1:ANALYST:anchor --expected-attempt 1"
}

test_lease_expiry_in_any_year if {
	id := "Q1:ANALYST:anchor"
	flags := {"task-id": id, "expected-attempt": 1}
	late := protocol.run_action(
		protocol.started,
		"claim",
		{"task-id": id, "worker": "w", "now": "2999-01-01T00:00:00+08:00"},
	)
	late.answer.lease_expires_at == "2998-12-31T17:00:00Z"
	protocol.action_error(late.files, "reclaim", flags) == "ACTIVE_LEASE"
	not protocol.run_action(
		protocol.claim_task(protocol.started, id),
		"reclaim",
		object.union(flags, {"now": "2999-01-01T00:00:00Z"}),
	).failed
}
