# METADATA
# description: >-
#   Builds the receipt of the run that the previous round of "compute" started. In round 1, only build_start_record is
#   defined.
package mathmod.lib.receipt

import data.lib.objects
import data.mathmod.lib.documents
import data.mathmod.lib.exit_status
import data.mathmod.lib.project_files
import data.mathmod.lib.records
import data.mathmod.lib.runs
import data.mathmod.lib.source_tree
import data.mathmod.lib.validity
import data.mathmod.lib.values

# The receipt's fields that must be captured before the process starts.
build_start_record(spec) := objects.merge_shallow(spec, {
	"nonce": input.nonce,
	"inputs": project_files.hash_files(spec.inputs),
	"code": source_tree.hashes,
	"source_tree_hash": values.hash_value(source_tree.hashes),
	"compute_epochs": {question: validity.compute_epoch(question) | some question in spec.questions},
})

run_id := _start_record.run_id

status := "failed" if {
	_failure
} else := "success" if {
	_start_record
}

failure_answer := {
	"error": "RUN_FAILED",
	"run_id": run_id,
	"status": status,
	"reason": _failure,
	"stderr": _outcome.stderr,
}

effects := [_receipt_write, documents.write_json("run_manifest", {"runs": _rows})]

_start_record := input.memo.started

_outcome := input.runs.compute

_output_hashes := project_files.hash_files(_start_record.outputs)

_failure := failure if {
	failure := exit_status.failure_reason(_outcome, _start_record.nonce)
} else := $"it left no {concat(", ", missing)}" if {
	missing := [path | some path, hash in _output_hashes; hash == null]
	missing != []
} else := $"{concat(", ", changed)} changed while it ran" if {
	changed := source_tree.changed_paths(_start_record.inputs, ".") | source_tree.changed_code_paths(_start_record, ".")
	changed != set()
}

_receipt_write := records.write_record(runs.receipt_path(run_id), objects.merge_shallow(_start_record, {
	"started_at": _outcome.started_at,
	"finished_at": _outcome.finished_at,
	"exit_code": _outcome.exit_code,
	"environment": object.filter(_outcome, ["os", "arch", "program"]),
	"outputs": {path: hash | some path, hash in _output_hashes; hash != null},
}))

_row := {"run_id": run_id, "status": status, "receipt_sha256": records.record_hash(_receipt_write)}

# The new row replaces the first row that has its id, or is appended.
_rows := array.flatten([array.slice(others, 0, index), _row, array.slice(others, index, count(others))]) if {
	others := [row | some row in runs.doc.value.runs; row.run_id != run_id]
	index := min({i | some i, row in runs.doc.value.runs; row.run_id == run_id} | {count(others)})
}
