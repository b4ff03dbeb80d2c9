# METADATA
# description: The example project at several steps of the protocol, produced by running the commands.
package mathmod.protocol_fixture_test

import data.library.mathmod.examples
import data.mathmod.fixture_test

now := "2030-05-01T08:00:00Z"

state_path := ".mathmod/execution_state.json"

plan_path := ".mathmod/execution_plan.json"

q1_route := ".mathmod/routes/Q1.json"

q2_route := ".mathmod/routes/Q2.json"

routed := object.union(fixture_test.anchored, {
	q1_route: json.marshal({"baselines": [{"id": "b0"}], "proposal": "c1", "candidates": [object.union(
		examples.route.candidates[0],
		{"method_id": "grey-model", "routing_evidence_ids": ["grey-model.core"], "probe_evidence_ids": []},
	)]}),
	q2_route: json.marshal(examples.route),
	".mathmod/probes.json": json.marshal(examples.probes),
	"done.json": `{"summary": "done", "probe_ids": ["P1"]}`,
})

started := apply_action(apply_action(routed, "plan", {}), "protocol-init", {})

anchored := set_statuses(started, {"Q1:ANALYST:anchor": "DONE", "Q2:ANALYST:anchor": "DONE"})

probed := set_statuses(anchored, {"Q2:ANALYST:strategy": "DONE", "Q2:PROBER:diagnostic_probe": "DONE"})

frozen := finish_task(finish_task(probed, "Q1:ANALYST:strategy"), "Q2:ANALYST:reconsider")

run_action(files, name, flags) := testing.do($"mathmod.{name}", object.union({"now": now}, flags), files)

ask_decision(files, name, flags) := testing.ask($"mathmod.{name}", object.union({"now": now}, flags), files)

# The files after an action that must succeed.
apply_action(files, name, flags) := result.files if {
	result := run_action(files, name, flags)
	not result.failed
}

action_error(files, name, flags) := run_action(files, name, flags).answer.error

claim_task(files, id) := apply_action(files, "claim", {"task-id": id, "worker": "w"})

run_complete(files, id, handoff) := run_action(
	object.union(files, {"handoff.json": json.marshal(handoff)}),
	"complete",
	{"task-id": id, "worker": "w", "result-json": "handoff.json"},
)

finish_task(files, id) := apply_action(
	claim_task(files, id),
	"complete",
	{"task-id": id, "worker": "w", "result-json": "done.json"},
)

set_statuses(files, statuses) := fixture_test.apply_patch(files, state_path, [patch |
	some id, status in statuses
	patch := {"op": "add", "path": $"/tasks/{id}/status", "value": status}
])

task_row(files, id) := fixture_test.parse_file(files, state_path).tasks[id]
