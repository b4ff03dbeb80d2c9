package mathmod.do.review_test

import data.library.mathmod.examples
import data.mathmod.fixture_test
import data.mathmod.protocol_fixture_test as protocol

_open_review(files, phase) := protocol.apply_action(files, "review-open", {"phase": phase, "reviewer": "r"})

_bind_review(files) := protocol.apply_action(_open_review(files, "A_MODEL"), "review-bind-snapshot", {})

_run_ingest(files, findings) := protocol.run_action(
	object.union(files, {"findings.json": json.marshal({"findings": findings})}),
	"review-ingest",
	{"findings-json": "findings.json"},
)

_ingested := _run_ingest(_bind_review(protocol.frozen), examples.review_findings.findings).files

_require_review(files) := fixture_test.set_value(files, "project.yaml", "/review_after", ["A_MODEL"])

test_later_phase_waits_for_pending_review if {
	files := _require_review(protocol.finish_task(protocol.probed, "Q1:ANALYST:strategy"))
	protocol.action_error(files, "claim", {"task-id": "Q1:COMPUTER:compute", "worker": "w"}) == "REVIEW_REQUIRED"
	protocol.ask_decision(files, "next", {}).ready == ["Q2:ANALYST:reconsider"]
}

test_reclaimed_task_invalidates_phase_review if {
	due := _require_review(protocol.frozen)
	protocol.ask_decision(
		due,
		"resume",
		{},
	).command == "evaluate do mathmod.review-open --phase A_MODEL --reviewer <reviewer>"
	closed := protocol.apply_action(_run_ingest(_bind_review(due), []).files, "review-close", {})
	protocol.ask_decision(closed, "next", {}).status == "READY"
	redone := fixture_test.set_value(closed, protocol.state_path, "/tasks/Q1:ANALYST:anchor/attempts", 1)
	protocol.ask_decision(redone, "next", {}).status == "REVIEW_REQUIRED"
}

test_single_review_with_ordered_steps if {
	open := _open_review(protocol.started, "A_MODEL")
	protocol.action_error(open, "review-open", {"phase": "C_WRITE", "reviewer": "r"}) == "REVIEW_ALREADY_OPEN"
	_run_ingest(open, []).answer.error == "REVIEW_STATE"
	protocol.action_error(protocol.started, "review-bind-snapshot", {}) == "REVIEW_STATE"
}

test_ingest_requires_unchanged_snapshot if {
	bound := _bind_review(protocol.started)
	_run_ingest(object.union(bound, {"src/new.py": ""}), []).answer.error == "REVIEW_SNAPSHOT_STALE"
	[finding] := examples.review_findings.findings
	every findings in [null, [{}], [finding, finding], [object.union(finding, {"question": "Q7"})]] {
		_run_ingest(bound, findings).answer.error == "FINDINGS_INVALID"
	}
}

test_open_findings_must_be_applied_before_close if {
	protocol.action_error(_ingested, "review-close", {}) == "FINDINGS_OPEN"
	applied := protocol.run_action(_ingested, "review-apply", {})
	applied.answer.restart == {"Q1": "S2", "Q2": "S3"}
	protocol.ask_decision(
		protocol.apply_action(applied.files, "review-close", {}),
		"next",
		{},
	).task_id == "Q1:ANALYST:strategy"
}

test_deferred_finding_is_added_to_deferred_list if {
	flags := {"finding-id": "F1", "resolution": "deferred", "reason": "later"}
	protocol.action_error(_ingested, "review-resolve", object.union(flags, {"finding-id": "F2"})) == "UNKNOWN_FINDING"
	closed := protocol.apply_action(protocol.apply_action(_ingested, "review-resolve", flags), "review-close", {})
	protocol.run_action(closed, "repair-plan", {}).answer.items == [{
		"question": "Q1",
		"severity": "P1",
		"stage": "S2",
		"source": "F1",
	}]
}

_resolve_finding(files, resolution, reason) := protocol.apply_action(files, "review-resolve", {
	"finding-id": "F1",
	"resolution": resolution,
	"reason": reason,
})

_deferred_reasons(files) := [item.reason | some item in fixture_test.parse_file(files, ".mathmod/deferred.json").items]

test_new_resolution_replaces_deferred_item if {
	earlier := {"id": "F1", "question": "Q2", "severity": "P2", "status": "open", "reason": "earlier"}
	files := object.union(_ingested, {".mathmod/deferred.json": json.marshal({"items": [earlier]})})
	deferred := _resolve_finding(files, "deferred", "later")
	_deferred_reasons(_resolve_finding(deferred, "deferred", "much later")) == ["earlier", "much later"]
	_deferred_reasons(_resolve_finding(deferred, "fixed", "mended")) == ["earlier"]
}

test_final_judge_scope_excludes_code if {
	answer := protocol.run_action(protocol.started, "review-open", {"phase": "D_RELEASE", "reviewer": "r"}).answer
	answer.role_prompt != ""
	"input/problem.txt" in answer.read_scope
	not "src/" in answer.read_scope
}

test_corrupt_reviews_do_not_disable_barrier if {
	protocol.ask_decision(
		object.union(protocol.started, {".mathmod/reviews.json": "{}"}),
		"next",
		{},
	).error == "STATE_CORRUPT"
}

test_unreadable_stored_document_has_one_refusal_code if {
	files := object.union(_ingested, {".mathmod/deferred.json": "{", ".mathmod/input_manifest.json": "{"})
	every name, flags in {
		"review-resolve": {"finding-id": "F1", "resolution": "deferred", "reason": "later"},
		"repair-plan": {},
		"data-card": {},
	} {
		protocol.action_error(files, name, flags) == "ARTIFACT_CORRUPT"
	}
}
