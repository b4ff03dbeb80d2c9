# METADATA
# description: Each round records the run that the previous round started, and starts the next pending run.
package mathmod.do.compute

import data.lib.effect
import data.lib.finding
import data.lib.paths
import data.lib.refusal as refusals
import data.mathmod.lib.documents
import data.mathmod.lib.draft_archive
import data.mathmod.lib.errors
import data.mathmod.lib.event_log
import data.mathmod.lib.project
import data.mathmod.lib.project_files
import data.mathmod.lib.receipt
import data.mathmod.lib.replay
import data.mathmod.lib.runs as recorded_runs
import data.mathmod.lib.source_tree
import data.mathmod.lib.validity
import data.mathmod.lib.values

refusal := refusals.build("STATE_CORRUPT", documents.format_load_error("run_manifest")) if {
	not documents.is_missing("run_manifest")
	not recorded_runs.doc
} else := result if {
	input.round == 1
	input.flags.stale
	result := errors.refuse_on_errors("GATE_FAILED", gate.findings(_s3_rule_ids(["receipt-invalid", "run-cycle"]), {}))
} else := _run_refusal if {
	input.round == 1
}

runs := {"compute": replay.build_run(_spec)} if _is_starting_run

memo := {
	"started": receipt.build_start_record(_spec),
	"rerun": _rerun,
	"remaining": array.slice(_queue, 1, count(_queue)),
} if {
	_is_starting_run
}

effects := array.flatten([
	[receipt_effect | some receipt_effect in receipt.effects],
	_restore_effects,
	[effect.create_directory(filepath.dir(path)) | _is_starting_run; some path in _spec.outputs],
	[event_log.append_event("compute", {"run_id": receipt.run_id}) | receipt.status == "success"],
])

answer := object.union_n([_summary, receipt.failure_answer]) if {
	receipt.failure_answer
} else := object.union(_summary, _run_refusal) if {
	# This is an answer because a refusal would discard the effects that record the previous run.
	_run_refusal
} else := _summary

failed if answer.error

default _restore_effects := []

# A new receipt makes a release stale, so the drafts that "finalize" archived are needed again.
_restore_effects := draft_archive.restore_effects if receipt.effects

_summary := {"rerun": _rerun} if {
	input.flags.stale
} else := {"run_id": receipt.run_id, "status": receipt.status}

_rerun := [] if input.round == 1

_rerun := array.concat(input.memo.rerun, [receipt.run_id]) if input.round > 1

_is_starting_run if {
	_next_run
	not _run_refusal
}

# The remaining run ids, starting at the first that is currently stale.
default _queue := []

_queue := array.slice(_remaining_ids, stale[0], count(_remaining_ids)) if {
	input.flags.stale
	stale := [i | some i, id in _remaining_ids; _is_stale(id, recorded_runs.successful[id])]
}

_remaining_ids := replay.order if input.round == 1

_remaining_ids := input.memo.remaining if receipt.status == "success"

_is_stale(id, _) if id in recorded_runs.invalidated

_is_stale(_, run) if source_tree.changed_paths(run.inputs, ".") != set()

_is_stale(_, run) if source_tree.changed_code_paths(run, ".") != set()

# The document that specifies the next run: a spec, or a stored receipt.
_next_run := workspace.read_with(input.flags.spec, {"format": "json", "optional": true}) if input.round == 1

_next_run := recorded_runs.receipts[_queue[0]]

_spec := {
	"run_id": _next_run.value.run_id,
	"questions": _next_run.value.questions,
	"argv": _next_run.value.argv,
	"cwd": values.field_or_default(_next_run.value, "cwd", "."),
	"timeout_seconds": values.field_or_default(_next_run.value, "timeout_seconds", 3600),
	"inputs": _clean_paths(_next_run.value.inputs),
	"outputs": _clean_paths(_next_run.value.outputs),
}

_clean_paths(listed) := {paths.clean(path) | some path in listed} if is_array(listed)

_clean_paths(listed) := {paths.clean(path) | some path, _ in listed} if is_object(listed)

_run_refusal := validity.refusal if {
	not validity.state
} else := result if {
	result := errors.refuse_on_errors(
		"RUN_SPEC_INVALID",
		[object.union(error, _schema_rule_fields) | some error in _spec_errors],
	)
} else := result if {
	rules := _s3_rule_ids(["unsafe-path", "path-overlap", "code-outside-src", "output-in-src", "output-unmapped"])
	result := errors.refuse_on_errors("RUN_SPEC_INVALID", gate.findings(rules, {"spec": _next_run}))
} else := refusals.build("INPUT_MISSING", $"the run {_spec.run_id} finds no file at {concat(", ", missing)}") if {
	missing := [path | some path, hash in project_files.hash_files(_spec.inputs); hash == null]
	missing != []
}

_schema_rule_fields := {"rule": "mathmod/s3/schema", "level": "error"}

_spec_errors := {_next_run.error} if {
	_next_run.error
} else := violations if {
	input.flags.spec
	violations := finding.of_shape(_next_run, "mathmod.#RunSpec")
	violations != set()
} else := {finding.at(_next_run, ["questions", i], $"the project has no {question}") |
	input.flags.spec
	known := project.questions
	some i, question in _next_run.value.questions
	not question in known
}

_s3_rule_ids(names) := [$"mathmod/s3/{name}" | some name in names]
