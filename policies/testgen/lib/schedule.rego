# METADATA
# description: Claim timeouts, the cooldown, the circuit breaker and concurrency control. Times are in nanoseconds.
package testgen.lib.schedule

import data.library.testgen.protocol
import data.testgen.lib.files
import data.testgen.lib.run

second := 1000000000

now := time.instant(input.now)

# The time of the last failure of each source that was rate-limited or timed out.
throttled_at[source] := instant if {
	some source, entry in run.entries
	entry.last_error_category in {"rate_limit", "timeout"}
	instant := time.instant(entry.last_error_at)
	instant != null
}

remaining_cooldown(failed_at) := max([0, ceil(((failed_at - now) + (protocol.cooldown_seconds * second)) / second)])

default wait_seconds := 0

wait_seconds := remaining_cooldown(max([instant | some instant in throttled_at]))

stale_sources contains source if {
	some source, expires_at in _expiry_times
	now > expires_at
}

# The seconds after which each live claim is stale.
seconds_until_stale contains floor((expires_at - now) / second) + 1 if {
	some expires_at in _expiry_times
	now <= expires_at
}

has_heartbeat_since_claim(source) if _heartbeat_time(source) >= time.instant(run.entries[source].claimed_at)

live_sources := run.running_sources - stale_sources

has_been_claimed(entry) if {
	entry.status != "pending"
} else if {
	entry.claim_round > 0
} else if {
	entry.claimed_at != null
}

# The sources that have been claimed, as {source, entry, at}, sorted by most recent activity and then by path.
claim_history(entries) := [{"source": source, "entry": entries[source], "at": 0 - negated_time} |
	some [negated_time, source] in newest_first
] if {
	newest_first := sort([[0 - _last_activity_time(entry), source] |
		some source, entry in entries
		has_been_claimed(entry)
	])
}

# The reason why the circuit breaker is open. It is undefined if the breaker is closed.
circuit_break_reason(history, reset_at) := message if {
	[last, previous] := _latest_finished(history, 2)
	run.is_exhausted(last.entry)
	run.is_exhausted(previous.entry)
	previous.at > time.instant(reset_at)
	message := $"{last.source} and {previous.source} were both given up, one after the other"
}

current_break_reason := circuit_break_reason(
	claim_history(run.entries),
	object.get(run.state, "circuit_reset_at", null),
)

# The state of the AIMD (additive increase, multiplicative decrease) control that sets the concurrency.
aimd_reason(history) := "rate_limit" if {
	some item in array.slice(history, 0, 5)
	item.entry.last_error_category == "rate_limit"
} else := "retries" if {
	count([1 | some item in _latest_finished(history, 3); item.entry.effective_attempt_count > 1]) >= 2
} else := "healthy" if {
	count([1 | some item in _latest_finished(history, 5); _is_first_attempt_success(item.entry)]) == 5
} else := "cold_start" if {
	_latest_finished(history, 1) == []
} else := "default"

# The number of files that may run at once. `limits` has claim's flags number, start_number and max_number.
compute_concurrency(reason, limits) := min([max_concurrency, target]) if {
	max_concurrency := object.get(limits, "max_number", limits.number)
	target := object.get({"rate_limit": 1, "retries": 1, "healthy": max_concurrency}, reason, limits.start_number)
}

_expiry_times[source] := max([0, claimed_at, _heartbeat_time(source)]) + (input.flags.stale_seconds * second) if {
	input.flags.stale_seconds > 0
	some source in run.running_sources
	claimed_at := time.instant(object.get(run.entries[source], "claimed_at", null))
}

# The timestamp in the heartbeat file, or else the file's modification time. Without a file it is null, which sorts
# below every number.
_heartbeat_time(source) := instant if {
	instant := time.instant(trim_space(files.read_text(run.artifact_paths(source).heartbeat)))
	instant != null
} else := workspace.modified(run.artifact_paths(source).heartbeat)

_last_activity_time(entry) := max([
	0,
	time.instant(object.get(entry, "finished_at", null)),
	time.instant(object.get(entry, "last_error_at", null)),
	time.instant(object.get(entry, "last_attempt_at", null)),
	time.instant(object.get(entry, "claimed_at", null)),
])

_latest_finished(history, limit) := array.slice([item | some item in history; run.is_finished(item.entry)], 0, limit)

_is_first_attempt_success(entry) if {
	entry.status == "completed"
	run.counter_value(entry, "effective_attempt_count") <= 1
}
