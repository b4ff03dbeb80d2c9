# METADATA
# description: The paths that each role should read. The roles that accept the work never read its code.
package mathmod.lib.scopes

import data.library.mathmod.files
import data.mathmod.lib.dependencies
import data.mathmod.lib.documents
import data.mathmod.lib.paper
import data.mathmod.lib.project
import data.mathmod.lib.routes

read_scope(role, question) := array.flatten([_inputs, _anchor_files, route_path, files.probes.path]) if {
	role in {"ANALYST", "PROBER"}
	route_path := routes.file_path(question)
}

read_scope("COMPUTER", question) := array.flatten([
	_inputs,
	_anchor_files,
	[routes.file_path(question), files.result_contract.path, "src/"],
	[artifact.path | some artifact in _artifacts; artifact.question in dependencies.ancestors[question]],
])

read_scope("WRITER", _) := [files.problem_card.path, files.claim_registry.path, "results/"]

read_scope("ATTACKER", _) := array.concat(_inputs, [_paper, files.claim_registry.path, "results/", "src/"])

read_scope("ACCEPTOR", _) := array.concat(_inputs, [
	files.constraint_registry.path,
	files.result_contract.path,
	"results/",
	"release/",
])

final_judge_scope := array.flatten([
	project.input_paths("statement"),
	["release/", files.claim_registry.path],
	[artifact.path | some artifact in _artifacts; object.get(artifact, "role", null) in {null, "submission"}],
	["submission/", files.independent_acceptance.path, ".mathmod/receipts/S9.json"],
])

_inputs := array.concat(["input/"], [entry.path | some entry in project.inputs; not startswith(entry.path, "input/")])

_anchor_files := [file.path | some file in files; file.gate == "s1"]

_artifacts := documents.read_valid("result_contract").value.artifacts

_paper := paper.draft_path if not paper.path

_paper := paper.path
