package testgen.do.claim

import data.library.testgen.protocol
import data.testgen.lib.acceptance
import data.testgen.lib.baseline
import data.testgen.lib.batches
import data.testgen.lib.commands
import data.testgen.lib.files
import data.testgen.lib.owned_effect
import data.testgen.lib.process_update
import data.testgen.lib.refusals
import data.testgen.lib.run
import data.testgen.lib.schedule

refusal := result if {
	result := refusals.no_run
} else := refusals.build("slug-collision", $"{concat(" and ", min(collisions))} would share their shards") if {
	collisions := {sort(sources) | some sources in run.slug_collisions}
	collisions != set()
} else := result if {
	result := refusals.check_writable([run.path, _batch_path])
} else := refusals.build("directory-in-use", $"--claim-dir {_claim_dir} contains files that are not batches") if {
	_has_foreign_files
}

effects := [process_update.build_effect(_entry_changes, _process_fields), owned_effect.write_json(_batch_path, answer)]

answer := {
	"batch_size": count(_claimed_sources),
	"claimed_at": input.now,
	"claim_batch_path": _batch_path,
	"files": [_build_task(path) | some path in _claimed_sources],
	"reclaimed_stale": sort([path | some path in _claimed_sources; path in schedule.stale_sources]),
	"auto_abandoned": [_describe_abandoned(path) | some path in _exhausted_sources],
	"awaiting_settle": sort(_awaiting_settle),
	"recommended_concurrency": _concurrency,
	"aimd_reason": _aimd_reason,
	"wait_seconds": schedule.wait_seconds,
	"circuit_break": _break_reason != null,
	"circuit_break_reason": _break_reason,
	"running_count": _status_counts.running,
	"status_counts": _status_counts,
	"all_done": sum([_status_counts.completed, _status_counts.unmet, _status_counts.abandoned]) == count(run.entries),
	"command": _next_command,
}

_claim_dir := files.clean_path(object.get(input.flags, "claim_dir", run.default_claim_dir))

_batch_path := files.unused_path(filepath.join(_claim_dir, replace(input.now, ":", "-")), ".json")

_process_fields["circuit_reset_at"] := input.now if input.flags.reset_circuit

# `next` reads the limits to predict whether a claim would take a file.
_process_fields["claim_limits"] := limits if {
	limits := {name: limit |
		some name, limit in object.filter(input.flags, ["number", "start_number", "max_number"])
		limit != object.get(protocol.claim_limits, name, null)
	}
	limits != object.get(run.state, "claim_limits", {})
}

# The guard and the audit treat everything in a claim directory as the run's, so a new one may contain only batches.
_has_foreign_files if {
	not _claim_dir in run.claim_dirs
	not filepath.within(_claim_dir, ".test")
	some file in workspace.inventory(_claim_dir, [])
	not regex.match(`^\d{4}-\d\d-\d\dT[^/]*\.json$`, file.name)
}

# The audit reads batches only from the recorded directories.
_process_fields["claim_dirs"] := sort((run.claim_dirs | {_claim_dir}) - {run.default_claim_dir}) if {
	not _claim_dir in run.claim_dirs
}

_awaiting_settle contains path if {
	some path in schedule.stale_sources
	acceptance.is_ready_to_settle(path)
}

_candidates := run.pending_sources | (schedule.stale_sources - _awaiting_settle)

_exhausted_sources contains path if {
	some path in _candidates
	run.entries[path].effective_attempt_count >= protocol.max_attempts
}

_abandon_changes[path] := run.exhausted_fields if some path in _exhausted_sources

_claim_history := schedule.claim_history(process_update.apply_to_entries(_abandon_changes))

default _break_reason := null

_break_reason := schedule.circuit_break_reason(_claim_history, _reset_at)

_reset_at := object.get(_process_fields, "circuit_reset_at", object.get(run.state, "circuit_reset_at", null))

_aimd_reason := schedule.aimd_reason(_claim_history)

_concurrency := schedule.compute_concurrency(_aimd_reason, input.flags)

default _claimed_sources := []

_claimed_sources := [path | some [_, path] in array.slice(ranked, 0, free_slots)] if {
	_break_reason == null
	schedule.wait_seconds == 0
	free_slots := min([input.flags.number, _concurrency - count(schedule.live_sources)])
	free_slots > 0
	ranked := sort([[0 - _priority_score(baseline.source_functions(path)), path] |
		some path in (_candidates - _exhausted_sources)
	])
}

_priority_score(functions) := (sum(dimension_counts) + (3 * risky_count)) + mock_score if {
	dimension_counts := [count(function.dimensions) | some function in functions]
	risky_count := count({key | functions[key].dimensions[_] in {"exception", "security"}})
	mocked_count := count([key | functions[key].mocks_needed != []])
	mock_score := (2 * mocked_count) / max([1, count(functions)])
}

_entry_changes := object.union(_abandon_changes, {path: _claim_fields(run.entries[path]) |
	some path in _claimed_sources
})

_claim_fields(entry) := {
	"status": "running",
	"claimed_at": input.now,
	"last_attempt_at": input.now,
	"claim_round": run.counter_value(entry, "claim_round") + 1,
	"effective_attempt_count": run.counter_value(entry, "effective_attempt_count") + 1,
	"attempt_count": run.counter_value(entry, "attempt_count") + count([1 | entry.status == "pending"]),
}

_status_counts := run.count_by_status(process_update.apply_to_entries(_entry_changes))

_build_task(path) := object.union(batches.build_task(path), {"max_iterations": run.max_iterations})

_describe_abandoned(path) := {
	"path": path,
	"reason": "exhausted_attempts",
	"attempt_count": run.counter_value(run.entries[path], "attempt_count"),
	"effective_attempt_count": run.entries[path].effective_attempt_count,
	"last_error_category": object.get(run.entries[path], "last_error_category", null),
}

_next_command := commands.format_action("prepare-shard", ["--from-claim", _batch_path]) if {
	_claimed_sources != []
} else := commands.format_decision("next", commands.stale_timeout_args)
