# METADATA
# description: Calls the pack's commands at a fixed time, and builds multi-file runs for them.
package testgen.calls_test

import data.testgen.fixture_test as fx

now := "2026-03-02T10:00:00Z"

seconds_ago(seconds) := time.format([time.parse_rfc3339_ns(now) - (seconds * 1000000000), "UTC", "RFC3339"])

ask_decision(name, flags, files) := testing.ask($"testgen.{name}", object.union({"now": now}, flags), files)

run_action(name, flags, files) := testing.do($"testgen.{name}", object.union({"now": now}, flags), files)

has_fields(value, fields) if object.filter(value, object.keys(fields)) == fields

# Each row is [flags, files, expected fields of the answer].
assert_decisions(name, rows) if {
	every row in rows {
		has_fields(ask_decision(name, row[0], row[1]), row[2])
	}
}

assert_actions(name, rows) if {
	every row in rows {
		has_fields(run_action(name, row[0], row[1]).answer, row[2])
	}
}

refusal(code) := {"error": code}

read_json(result, path) := json.unmarshal(result.files[path])

saved_entry(result, source) := read_json(result, fx.process).files[source]

# A run with only the fields that the original scripts always write. `entries` maps a source to its entry's fields.
build_run(entries) := build_run_with(entries, {})

build_run_with(entries, fields) := object.union({source: "" | some source, _ in entries}, {
	fx.baseline: `{"files": {}}`,
	fx.process: json.marshal(object.union(fields, {"files": {source: object.union(defaults, overrides) |
		some source, overrides in entries
		defaults := {"file_md5": crypto.md5(""), "test_path": $"test/generated_unit/test_{source}", "status": "pending"}
	}})),
})

# Entry builders. `seconds` is the time since the entry reached that state.

running_entry(seconds) := {
	"status": "running", "claimed_at": seconds_ago(seconds),
	"claim_round": 1, "attempt_count": 1, "effective_attempt_count": 1,
}

finished_entry(status, seconds, claims) := {
	"status": status, "finished_at": seconds_ago(seconds),
	"claim_round": claims, "effective_attempt_count": claims,
}

exhausted_entry(seconds) := object.union(
	finished_entry("abandoned", seconds, 3),
	{"abandon_reason": "exhausted_attempts"},
)

released_entry(category, seconds) := {
	"claim_round": 1,
	"last_error_category": category,
	"last_error_at": seconds_ago(seconds),
}

# The valid run just before its file was settled, after `edits`.
unsettled_run(edits) := fx.build_files([
	fx.update(fx.entry, {"status": "running", "attempt_count": 1}),
	array.flatten(edits),
])

tax_flags := {"file": "tax.py"}
