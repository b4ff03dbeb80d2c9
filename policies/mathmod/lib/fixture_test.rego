# METADATA
# description: A project with two questions, built from the published examples. It passes S0 and S1.
package mathmod.fixture_test

import data.library.mathmod.examples

anchored := {
	"project.yaml": yaml.marshal(examples.project),
	"input/problem.txt": concat("", [
		"Question 1. Forecast the ferry's passengers on days 6 and 7.\n",
		"Question 2. A crossing carries 60 passengers, and at most 9 run in a day. Choose the fewest crossings.\n",
	]),
	"input/passengers.csv": "day,passengers (persons)\n1,310\n2,334\n3,352\n4,381\n5,403\n",
	".mathmod/input_manifest.json": json.marshal(examples.input_manifest),
	".mathmod/problem_card.yaml": yaml.marshal(examples.problem_card),
	".mathmod/data_card.json": json.marshal(examples.data_card),
	".mathmod/constraint_registry.yaml": yaml.marshal(examples.constraint_registry),
	".mathmod/external_anchor.md": "Judges' notes: https://example.org/notes\n",
	".mathmod/question_graph.yaml": yaml.marshal(examples.question_graph),
	".mathmod/problem_signature.yaml": yaml.marshal(examples.problem_signature),
	".mathmod/ambiguity_registry.yaml": yaml.marshal(examples.ambiguity_registry),
	".mathmod/assumption_ledger.yaml": yaml.marshal(examples.assumption_ledger),
}

# The project with its results and their contract, so that S4 passes too.
solved := object.union(anchored, {
	".mathmod/result_contract.yaml": yaml.marshal(examples.result_contract),
	"results/forecast.csv": "day,passengers\n6,426.25\n7,449.5\n",
	"results/crossings.csv": "day,crossings\n6,8\n7,8\n",
})

# `files`, with the JSON Patch `patch` applied to the YAML or JSON document at `path`.
apply_patch(files, path, patch) := object.union(files, {path: json.marshal(parse_file)}) if {
	parse_file := json.patch(yaml.unmarshal(files[path]), patch)
}

# `files`, with `value` set at the JSON Pointer `pointer` in the document at `path`.
set_value(files, path, pointer, parse_file) := apply_patch(
	files,
	path,
	[{"op": "add", "path": pointer, "value": parse_file}],
)

remove_value(files, path, pointer) := apply_patch(files, path, [{"op": "remove", "path": pointer}])

parse_file(files, path) := yaml.unmarshal(files[path])
