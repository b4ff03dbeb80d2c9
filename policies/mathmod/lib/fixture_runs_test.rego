# METADATA
# description: The example project with its code, its recorded runs and its acceptance.
package mathmod.runs_fixture_test

import data.lib.objects
import data.library.mathmod.examples
import data.mathmod.fixture_test

manifest_path := ".mathmod/run_manifest.json"

acceptance_path := ".mathmod/independent_acceptance.json"

receipt_path(id) := $".mathmod/receipts/runs/{id}.json"

code := {
	"src/forecast.sh": `printf 'day,passengers\n6,426.25\n7,449.5\n' > results/forecast.csv`,
	"src/crossings.sh": `test -s results/forecast.csv && printf 'day,crossings\n6,8\n7,8\n' > results/crossings.csv`,
	"src/lines/fit.py": "",
	"src/solver.py": "LIMIT = 9\n",
}

specs := {
	"forecast": object.union(examples.run_spec, {"argv": ["sh", "src/forecast.sh"]}),
	"crossings": {
		"run_id": "crossings",
		"questions": ["Q2"],
		"argv": ["sh", "src/crossings.sh"],
		"inputs": ["results/forecast.csv"],
		"outputs": ["results/crossings.csv"],
	},
}

with_code := object.union(fixture_test.solved, code)

hash_files(paths) := {path: crypto.sha256(with_code[path]) | some path in paths}

build_receipt(id) := object.union(specs[id], {
	"nonce": "00",
	"cwd": ".",
	"timeout_seconds": 60,
	"started_at": "2030-05-01T08:00:00Z",
	"finished_at": "2030-05-01T08:00:00Z",
	"exit_code": 0,
	"environment": {},
	"inputs": hash_files(specs[id].inputs),
	"outputs": hash_files(specs[id].outputs),
	"code": hash_files(object.keys(code)),
	"source_tree_hash": "00",
})

# The consumer is listed first.
computed := build_project_with_runs([build_receipt("crossings"), build_receipt("forecast")])

build_project_with_runs(receipts) := object.union_n([with_code, receipt_files, manifest]) if {
	receipt_files := {receipt_path(receipt.run_id): json.marshal(receipt) | some receipt in receipts}
	rows := [{"run_id": receipt.run_id, "status": "success", "receipt_sha256": crypto.sha256(json.marshal(receipt))} |
		some receipt in receipts
	]
	manifest := {manifest_path: json.marshal({"runs": rows})}
}

# The project with `fields` replaced in the receipt of the run "crossings", and a matching hash in the manifest.
forge_receipt(fields) := build_project_with_runs([
	build_receipt("forecast"),
	objects.merge_shallow(build_receipt("crossings"), fields),
])

accepted := build_accepted_project("import csv\nimport sys\n")

build_accepted_project(validator) := object.union(computed, {
	"acceptance/validator.py": validator,
	"submission/ai_usage.txt": "None was used.\n",
	acceptance_path: json.marshal(object.union(examples.independent_acceptance, {
		"registry_sha256": crypto.sha256(computed[".mathmod/constraint_registry.yaml"]),
		"contract_sha256": crypto.sha256(computed[".mathmod/result_contract.yaml"]),
		"validator_sha256": crypto.sha256(validator),
	})),
})

# The outcome of a successful run, as the next round receives it.
successful_outcome := {
	"ending": "exited",
	"exit_code": 0,
	"error": "",
	"stdout": "",
	"stderr": "",
	"nonce": "ab",
	"scratch": "copy",
}
