# METADATA
# description: Every result is the output of a recorded run of the current code.
package mathmod.s3

import data.lib.finding
import data.lib.paths
import data.mathmod.lib.contract
import data.mathmod.lib.project
import data.mathmod.lib.replay
import data.mathmod.lib.runs
import data.mathmod.lib.source_tree
import data.mathmod.lib.validity

# METADATA
# title: Every question is computed
# description: No successful run covers the question. Failed runs are ignored.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Run its code with "evaluate do mathmod.compute --spec FILE".
findings["question-not-computed"] contains finding.at(runs.doc, ["runs"], message) if {
	_has_valid_receipts
	some question in project.questions
	not question in {covered | some receipt in runs.successful; some covered in receipt.questions}
	message := $"no successful run covers {question}"
}

# METADATA
# title: Each successful run has a valid receipt
# description: >-
#   The receipt is missing or malformed, its hash or id differs from the manifest's, its exit code is not 0, or it ends
#   before it starts; or a run id is duplicated.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Repeat the run with "evaluate do mathmod.compute --spec FILE", which rewrites the receipt and its manifest row.
findings["receipt-invalid"] contains error if some error in runs.receipt_errors

# METADATA
# title: Every artifact comes from a run
# description: No successful run outputs an artifact of the result contract.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: List it under "outputs" in the spec of the run that writes it, and repeat that run.
findings["artifact-unproduced"] contains finding.in_file(path, $"no successful run has {path} as an output") if {
	_has_valid_receipts
	some path in (object.keys(contract.artifacts) - object.keys(replay.producers))
}

# METADATA
# title: A file has one producer
# description: Two successful runs have the same output.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Repeat one of the two runs without that output, or remove it with "evaluate do mathmod.forget-run".
findings["duplicate-producer"] contains finding.at(receipt, ["outputs", path], message) if {
	some path, ids in replay.producers
	count(ids) > 1
	listed := [row.run_id | some row in runs.doc.value.runs; row.run_id in ids]
	some id, receipt in object.filter(runs.receipts, ids - {listed[0]})
	message := $"{path} is an output of the run {listed[0]}, and of {id} too"
}

# METADATA
# title: The dependencies between runs have no cycle
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Repeat one of the runs without the input that creates the cycle.
findings["run-cycle"] contains finding.at(runs.receipts[min(cycle)], ["inputs"], message) if {
	unordered := object.keys(runs.successful) - {id | some id in replay.order}
	ancestors := {id: graph.reachable(replay.dependencies, direct) |
		some id, direct in object.filter(replay.dependencies, unordered)
	}
	some id, run_ancestors in ancestors
	cycle := {other | some other in run_ancestors; id in ancestors[other]}
	cycle != set()
	message := $"the runs {concat(", ", cycle)} feed each other"
}

# METADATA
# title: A run's inputs are unchanged
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Run "evaluate do mathmod.compute --stale".
findings["input-changed"] contains violation if some violation in _build_change_findings(_changes.inputs)

# METADATA
# title: The code is unchanged since every run
# description: A file under src has been added, removed or changed. Each run depends on all of src.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Run "evaluate do mathmod.compute --stale".
findings["code-changed"] contains violation if some violation in _build_change_findings(_changes.code)

# METADATA
# title: A run's outputs are unchanged
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Never edit a result. Change the code, and repeat the run with "evaluate do mathmod.compute --spec FILE".
findings["output-changed"] contains violation if some violation in _build_change_findings(_changes.outputs)

# METADATA
# title: No run is older than an invalidation of its question
# description: The receipt's compute epoch for one of its questions is not the current one.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Run "evaluate do mathmod.compute --stale".
findings["run-invalidated"] contains finding.at(receipt, ["compute_epochs"], message) if {
	validity.state
	some id, receipt in object.filter(runs.receipts, runs.invalidated)
	message := $"the run {id} was made before {concat(", ", runs.outdated_questions(receipt.value))} was invalidated"
}

# Coverage is checked only if all receipts are valid, because an invalid one might provide it.
_has_valid_receipts if {
	runs.doc
	count(runs.receipt_errors) == 0
}

_changes := {
	"inputs": {id: source_tree.changed_paths(receipt.inputs, ".") | some id, receipt in runs.successful},
	"outputs": {id: source_tree.changed_paths(receipt.outputs, ".") | some id, receipt in runs.successful},
	"code": {id: source_tree.changed_code_paths(receipt, ".") | some id, receipt in runs.successful},
}

# One finding for each file, even if it affects several runs.
_build_change_findings(changes) := {finding.in_file(paths.clean(path), message) |
	some path in union({changed | some changed in changes})
	ids := [id | some id, changed in changes; path in changed]
	message := $"{path} {_format_change(path)} since the {_format_run_ids(ids)}"
}

_format_change(path) := "has gone" if {
	paths.is_missing(path)
} else := "has been written or changed"

_format_run_ids(ids) := $"run {ids[0]}" if {
	count(ids) == 1
} else := $"runs {concat(", ", ids)}"
