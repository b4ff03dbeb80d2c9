package mathmod.s3

import data.lib.finding
import data.lib.paths
import data.mathmod.lib.contract
import data.mathmod.lib.documents
import data.mathmod.lib.exit_status
import data.mathmod.lib.project_files
import data.mathmod.lib.runs
import data.mathmod.lib.source_tree

# METADATA
# title: A run can be repeated
# description: >-
#   In a scratch directory with only src and the declared inputs, the run cannot start, times out, exits with a
#   non-zero code, or changes its inputs or its code. Only "audit" and "finalize" replay runs.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: List every file that the code reads under "inputs", use paths within the project, and compute again.
findings["replay-failed"] contains finding.in_file(runs.receipt_path(_receipt.run_id), message) if {
	_replay_failure
	message := $"the replay of the run {_receipt.run_id} failed: {_replay_failure}"
}

# METADATA
# title: A repeated run produces the same outputs
# description: >-
#   An output of the replay is missing or differs. Workbooks are compared by sheet names and cell values, and a figure
#   only has to be non-empty. Only "audit" and "finalize" replay runs.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Seed all random number generators, keep timestamps out of the results, and compute again.
findings["replay-mismatch"] contains finding.in_file(paths.clean(path), message) if {
	contract.artifacts
	not _replay_failure
	some path, hash in _receipt.outputs
	difference := _output_difference(path, hash, filepath.join(input.replay.outcome.scratch, path))
	message := $"the replay of the run {_receipt.run_id} {difference}"
}

# METADATA
# title: The runs have been replayed
# description: A check runs none of the project's code, so it cannot detect a forged receipt.
# custom:
#   strength: HEURISTIC
#   source: mathmod-pipeline
#   fix: Run "evaluate do mathmod.audit".
findings["replay-not-run"] contains finding.in_file(
	documents.file_path("run_manifest"),
	"the runs were not replayed",
) if {
	not input.audit
}

# An audit checks one replay at a time, and passes input.replay as {receipt, nonce, outcome}.
_receipt := input.replay.receipt

_replay_failure := failure if {
	failure := exit_status.failure_reason(input.replay.outcome, input.replay.nonce)
} else := $"it changed {concat(", ", changed)}" if {
	directory := input.replay.outcome.scratch
	changed := source_tree.changed_paths(_receipt.inputs, directory) | source_tree.changed_code_paths(_receipt, directory)
	changed != set()
}

_output_difference(path, _, replay_path) := $"did not write {path}" if {
	not _is_written(replay_path)
} else := $"left {path} empty" if {
	paths.clean(path) in _figures
	workspace.size(replay_path) == 0
}

_output_difference(path, hash, replay_path) := $"gives another {path}" if {
	_is_written(replay_path)
	not paths.clean(path) in _figures
	project_files.hash_file(replay_path) != hash
	not _is_same_workbook(path, replay_path)
}

# A symlink to the original result does not count as an output.
_is_written(replay_path) if {
	entry := workspace.resolve(replay_path)
	entry.kind == "file"
	filepath.within(entry.real, input.replay.outcome.scratch)
}

_is_same_workbook(path, replay_path) if {
	endswith(lower(path), ".xlsx")
	table.equal(path, replay_path)
}

_figures contains path if {
	some path, artifact in contract.artifacts
	artifact.role == "figure"
}
