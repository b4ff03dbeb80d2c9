# METADATA
# description: Orders the recorded runs for replay, and builds their process specifications.
package mathmod.lib.replay

import data.lib.paths
import data.mathmod.lib.runs

# Topological order, with ties in manifest order. A run that is in a cycle or depends on one is omitted.
order := graph.ordered([row.run_id | some row in runs.doc.value.runs; runs.successful[row.run_id]], dependencies)

producers[paths.clean(path)] contains id if {
	some id, receipt in runs.successful
	some path, _ in receipt.outputs
}

dependencies[id] := producer_ids - {id} if {
	some id, receipt in runs.successful
	producer_ids := {other | some path, _ in receipt.inputs; some other in object.get(producers, paths.clean(path), set())}
}

# `spec` is a run spec or a receipt. Only the tail of the output is kept, so the process has no output limit.
build_run(spec) := {
	"argv": spec.argv,
	"folder": spec.cwd,
	"seconds": spec.timeout_seconds,
	"env": {"MATHMOD_RUN_ID": spec.run_id, "MATHMOD_NONCE": input.nonce},
	"keep_tail": true,
	"output_bytes": 4096,
}

# The scratch directory contains only the run's code and inputs, so an existing result cannot be reused.
build_scratch_run(receipt) := object.union(build_run(receipt), {
	"argv": array.concat([_program_path(receipt)], array.slice(receipt.argv, 1, count(receipt.argv))),
	"scratch": {
		"files": sort(_copied_paths(receipt)),
		"folders": sort({filepath.dir(path) | some path, _ in receipt.outputs}),
	},
})

_copied_paths(receipt) := object.keys(receipt.code) | object.keys(receipt.inputs)

# An interpreter inside the project, such as .venv/bin/python, is not copied, so it is run from its original path.
_program_path(receipt) := filepath.join(input.root, path) if {
	contains(receipt.argv[0], "/")
	path := filepath.join(receipt.cwd, receipt.argv[0])
	not path in {paths.clean(copied) | some copied in _copied_paths(receipt)}
} else := receipt.argv[0]
