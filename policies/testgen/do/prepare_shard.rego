package testgen.do.prepare_shard

import data.lib.effect
import data.testgen.lib.batches
import data.testgen.lib.commands
import data.testgen.lib.envelope
import data.testgen.lib.files
import data.testgen.lib.outputs
import data.testgen.lib.refusals
import data.testgen.lib.run

refusal := result if {
	result := refusals.check_output(input.flags.output)
} else := result if {
	result := refusals.unknown_file
} else := refusals.build("no-batch", $"there is no claim batch at {text.show(input.flags.from_claim)}") if {
	input.flags.from_claim
	not _batch
} else := refusals.build("stale-batch", $"{text.show(min(_expired_claims))} is not running under this batch") if {
	_expired_claims != set()
} else := result if {
	result := refusals.check_drift({path: run.entries[path].file_md5 | some path in _sources})
} else := refusals.check_writable([_envelope_path(path) | some path in _sources])

effects := [output_effect |
	some path in _sources
	output := _envelope_path(path)
	if_foreign := outputs.choose_if_foreign(output, run.shards_path("task_envelopes"), {"shard_slug", "source_path"})
	write_effect := effect.write_json(output, envelope.build(path, _round_number(path)))
	some output_effect in outputs.build_effects(write_effect, if_foreign)
]

answer := {
	"generated": [{"source_path": path, "envelope_path": _envelope_path(path)} | some path in _sources],
	"command": _next_command,
}

_next_command := commands.format_action("settle", ["--file", _sources[0]]) if {
	_sources[0] in run.running_sources
} else := commands.next

_batch := files.valid_document(files.read_document(files.clean_path(input.flags.from_claim), "json"), "testgen.#Batch")

_sources := [refusals.source_path] if {
	refusals.source_path
} else := [task.source_path | some task in _batch.value.files]

_expired_claims contains task.source_path if {
	some task in _batch.value.files
	not _is_claimed_by_batch(task.source_path)
}

_is_claimed_by_batch(path) if {
	path in run.running_sources
	batches.is_latest_claim(_batch, path)
}

_round_number(path) := max([1, run.counter_value(run.entries[path], "claim_round")]) if {
	_batch
} else := input.flags.round

_envelope_path(path) := files.clean_path(input.flags.output) if {
	refusals.source_path
	input.flags.output
} else := run.shards_path($"task_envelopes/{run.source_slug(path)}.json")
