package mathmod.do.anchor_test

import data.library.mathmod.examples
import data.mathmod.protocol_fixture_test as protocol

_id := "Q1:ANALYST:anchor"

_running := protocol.claim_task(protocol.started, _id)

_run_anchor(files, id, draft) := protocol.run_action(
	object.union(files, {"draft.yaml": yaml.marshal(draft)}),
	"anchor",
	{"task-id": id, "from": "draft.yaml"},
)

test_example_replaces_every_document_and_passes_s1 if {
	empty := object.remove(_running, [".mathmod/problem_card.yaml", ".mathmod/external_anchor.md"])
	testing.alone("mathmod/s1/file-missing", empty) != []
	result := _run_anchor(empty, _id, examples.anchor)
	count(result.answer.written) == 7
	protocol.run_complete(result.files, _id, {"summary": "done"}).answer.findings == []
}

test_omitted_sections_are_kept if {
	result := _run_anchor(_running, _id, {"assumption_ledger": {"assumptions": []}})
	result.answer.written == [".mathmod/assumption_ledger.yaml"]
}

test_invalid_section_is_refused if {
	every draft in [{"state": {}}, {"problem_card": {}}, {"problem_signature": {"questions": {"Q1": {"objective": 1}}}}] {
		_run_anchor(_running, _id, draft).answer.error == "ARTIFACT_INVALID"
	}
}

test_task_and_path_refusals if {
	_run_anchor(protocol.started, _id, {}).answer.error == "TASK_NOT_RUNNING"
	_run_anchor(protocol.claim_task(_running, "Q2:ANALYST:anchor"), _id, {}).answer.error == "CONCURRENT_ANCHOR"
	compute_id := "Q1:COMPUTER:compute"
	_run_anchor(protocol.claim_task(protocol.frozen, compute_id), compute_id, {}).answer.error == "NOT_OWNER"
	linked := object.union(_running, {".mathmod/external_anchor.md": {"link": "../project.yaml"}})
	_run_anchor(linked, _id, examples.anchor).answer.error == "NOT_WRITABLE"
}
