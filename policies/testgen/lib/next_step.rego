# METADATA
# description: Determines the next step of a run, and its command.
package testgen.lib.next_step

import data.library.testgen.protocol
import data.testgen.lib.acceptance
import data.testgen.lib.batches
import data.testgen.lib.commands
import data.testgen.lib.files
import data.testgen.lib.process_update
import data.testgen.lib.run
import data.testgen.lib.schedule

answer := object.union({"files": [], "wait_seconds": 0, "deliverables": []}, _step)

# The next command once `source` is finished, with the entry fields `changes`.
format_command_after(source, changes) := command if {
	entries := process_update.apply_to_entries({source: changes})
	command := _step.command with run.entries as entries
}

_step := _setup_step("scan", "no_baseline", run.baseline_path, "testgen.baseline") if {
	not files.exists(run.baseline_path)
} else := _setup_step("init", "no_process", run.path, null) if {
	not run.doc
} else := _report_step("all_done") if {
	count(run.finished_sources) == count(run.entries)
} else := {"next": "settle", "reason": "artifacts_ready", "files": _ready_sources, "command": command} if {
	command := commands.format_action("settle", ["--file", _ready_sources[0]])
} else := {"next": "prepare-shard", "reason": "envelope_missing", "files": sources, "command": command} if {
	sources := sort(object.keys(_batches_without_envelope))
	command := _format_prepare_command(sources[0])
} else := _report_step("circuit_break") if {
	schedule.current_break_reason
} else := _report_step("throttled_failure") if {
	_has_throttled_failure
} else := _wait_step("cooldown", schedule.wait_seconds) if {
	schedule.wait_seconds > 0
} else := {"next": "claim", "reason": "work_left", "command": command} if {
	run.pending_sources | schedule.stale_sources != set()
	schedule.compute_concurrency(_aimd_reason, _claim_limits) > count(schedule.live_sources)
	command := commands.format_action("claim", array.concat(_claim_limit_args, commands.stale_timeout_args))
} else := _wait_step("running", min({protocol.poll_seconds} | schedule.seconds_until_stale))

_aimd_reason := schedule.aimd_reason(schedule.claim_history(run.entries))

_claim_limits := object.union(protocol.claim_limits, object.get(run.state, "claim_limits", {}))

_claim_limit_args := [arg |
	some name, limit in run.state.claim_limits
	some arg in [$"--{replace(name, "_", "-")}", limit]
]

# The batch of each live claim that no sub-agent can have received.
_batches_without_envelope[source] := batch if {
	some source in schedule.live_sources
	not _has_current_envelope(source)
	not schedule.has_heartbeat_since_claim(source)
	batch := [doc |
		some doc in batches.documents
		batches.is_latest_claim(doc, source)
		some task in doc.value.files
		task.source_path == source
	][0]
}

# An envelope without claimed_at is current unless its round is an earlier claim's.
_has_current_envelope(source) if {
	path := run.shards_path($"task_envelopes/{run.source_slug(source)}.json")
	envelope := workspace.read_with(path, {"optional": true, "depth": 1}).value
	entry := run.entries[source]
	object.get(envelope, "claimed_at", entry.claimed_at) == entry.claimed_at
	true in {"claimed_at" in object.keys(envelope), object.get(envelope, "round", 1) >= entry.claim_round}
}

_format_prepare_command(source) := commands.format_action("prepare-shard", ["--from-claim", batch.path]) if {
	batch := _batches_without_envelope[source]
	every task in batch.value.files {
		_batches_without_envelope[task.source_path].path == batch.path
	}
} else := commands.format_prepare_shard(source, max([1, run.counter_value(run.entries[source], "claim_round")]))

_setup_step(action, reason, path, schema_name) := {
	"next": action,
	"reason": reason,
	"command": commands.format_action(action, []),
	"deliverables": [{"path": path, "schema": schema_name, "command": commands.next}],
}

_report_step(reason) := {
	"next": "report",
	"reason": reason,
	"command": commands.format_action("merge-state", commands.stale_timeout_args),
	"deliverables": [{"path": path, "schema": null, "command": commands.audit} | some path in run.output_paths],
}

_wait_step(reason, seconds) := {
	"next": "wait",
	"reason": reason,
	"wait_seconds": seconds,
	"command": commands.format_decision("next", commands.stale_timeout_args),
	"deliverables": [item | some path in run.running_sources; some item in commands.build_deliverables(path)],
}

_ready_sources := [path | some path in run.running_sources; acceptance.is_ready_to_settle(path)]

_failed_sources contains path if {
	some path in run.pending_sources
	schedule.has_been_claimed(run.entries[path])
}

_failed_sources contains path if {
	some path in run.finished_sources
	run.is_exhausted(run.entries[path])
}

# Batches claimed in the same second differ by a numeric suffix, so the longer path is the later batch.
_has_throttled_failure if {
	_failed_sources != set()
	[_, _, _, latest] := max([[batches.claim_time(doc), count(doc.path), doc.path, doc.value] |
		some doc in batches.documents
		doc.value.files[0]
	])
	latest.aimd_reason in {"rate_limit", "retries"}
	[task] := latest.files
	task.source_path in _failed_sources
}
