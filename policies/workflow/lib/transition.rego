# METADATA
# description: Builds the new state file and the answer from the fields that an action changes.
package workflow.lib.transition

import data.lib.effect
import data.lib.objects
import data.workflow.lib.commands
import data.workflow.lib.dependencies
import data.workflow.lib.model
import data.workflow.lib.run
import data.workflow.lib.run_state
import data.workflow.lib.runs

# The state file's value after `action`. Fields that are not in `changes` keep their stored values.
next_state(action, stage_id, changes) := objects.merge_shallow(state, {
	"completed_stages": array.concat(
		[stage.id | some stage in model.stages; stage.id in completed],
		[id | some id in state.completed_stages; not model.stage_index[id]],
	),
	"current_stage": array.concat(run_state.remaining_stages(state), [last_stage])[0].id,
	"history": array.concat(object.get(_previous, ["state", "history"], []), [entry]),
	"updated_at": _now,
}) if {
	all_changes := object.union_n([{"blocked": null}, {"sequence": _next_sequence | action != "close"}, changes])
	merged := objects.merge_shallow(object.get(_previous, "raw_state", {}), all_changes)
	state := object.remove(merged, {key | some key in run_state.optional_map_fields; merged[key] == {}})
	last_stage := model.stages[count(model.stages) - 1]
	completed := run_state.completed_ids(state)
	entry := object.union_n([
		{"action": action, "stage": stage_id},
		decision,
		{"reasons": _reasons | count(_reasons) > 1},
		{"to": send_back_target | action in {"reject", "escalate"}},
	])
}

# When, by whom and why the action was called.
decision := object.union_n([
	{"at": _now},
	object.filter(input.flags, ["by"]),
	{"reason": concat("; ", _reasons) | _reasons != []},
])

build_effects(state) := [effect.write_json(commands.state_file, state)]

build_answer(state) := object.union(
	{"ok": true, "status": run_state.compute_status(state), "stage": state.current_stage, "command": commands.next},
	{"blocked": state.blocked | state.blocked != null},
)

# The stage that work is sent back to.
send_back_target := requested if {
	requested := input.flags.to
} else := run.due_stage.targets[0]

# The state changes that reset stage `id` and every stage that depends on it.
rollback_changes(id) := {
	"completed_stages": [stage_id | some stage_id in run.state.completed_stages; not stage_id in affected],
	"actors": object.remove(run.state.actors, affected),
	"scores": object.remove(run.state.scores, affected),
	"digests": object.remove(run.state.digests, output_names),
	"checks": object.remove(run.state.checks, affected),
	"forced": object.remove(run.state.forced, affected),
	"rejected": objects.merge_shallow(run.state.rejected, {id: digests |
		digests := object.filter(run.state.digests, model.stage_by_id(id).outputs)
		count(digests) > 0
	}),
} if {
	affected := dependencies.affected_stages(id)
	output_names := {name | some stage_id in affected; some name in model.stage_by_id(stage_id).outputs}
}

_reasons := array.flatten([object.get(input.flags, "reason", [])])

# It is undefined if the workspace has had no other run. An ended run in the same file counts as another.
_next_sequence := max([object.get(state, "sequence", 0) | some state in _other_states]) + 1

_other_states := array.concat(
	[state | some state in runs.read_others(commands.state_file)],
	[run.state | run_state.has_ended(run.state)],
)

# Both fields are absent unless the state file has a run that has not ended.
_previous["raw_state"] := run.raw_state if not run_state.has_ended(run.raw_state)

_previous["state"] := run.state if not run_state.has_ended(run.state)

# The current time, in the UTC offset that the caller provided.
_now := input.now if {
	input.zone == "+00:00"
} else := concat("", [time.format([time.instant(input.now) + offset, "UTC", "2006-01-02T15:04:05"]), input.zone]) if {
	offset := time.parse_duration_ns(concat("", [replace(input.zone, ":", "h"), "m"]))
}
