package mathmod.do.forget_run

import data.lib.effect
import data.lib.refusal as refusals
import data.mathmod.lib.documents
import data.mathmod.lib.event_log
import data.mathmod.lib.runs as recorded_runs

refusal := refusals.build("STATE_CORRUPT", documents.format_load_error("run_manifest")) if {
	not documents.is_missing("run_manifest")
	not recorded_runs.doc
} else := refusals.build("UNKNOWN_RUN", $"the run manifest has no {text.show(input.flags.run_id)}") if {
	not input.flags.run_id in {row.run_id | some row in recorded_runs.doc.value.runs}
}

answer := {"run_id": input.flags.run_id}

effects := [
	documents.write_json("run_manifest", object.union(recorded_runs.doc.value, {"runs": _remaining_rows})),
	effect.remove_path(recorded_runs.receipt_path(answer.run_id)),
	event_log.append_event("forget-run", answer),
]

_remaining_rows := [row | some row in recorded_runs.doc.value.runs; row.run_id != input.flags.run_id]
