package mathmod.s5

import data.lib.finding
import data.lib.paths
import data.mathmod.lib.claims
import data.mathmod.lib.documents
import data.mathmod.lib.project
import data.mathmod.lib.project_files
import data.mathmod.lib.values

# METADATA
# title: The registry has claims
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Register each number that the paper will state.
findings["empty-claims"] contains claims.build_registry_finding("there are no claims") if claims.entries == []

# METADATA
# title: Claim ids are unique
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Rename the later claim.
findings["duplicate-id"] contains claims.build_finding(i, "id", message) if {
	some i in values.duplicate_indexes([claim.id | some claim in claims.entries])
	message := $"the id {text.show(claims.entries[i].id)} is used by an earlier claim"
}

# METADATA
# title: Each question has a result claim
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Register the cell that answers the question, as a claim of type result.
findings["no-result-claim"] contains claims.build_registry_finding($"{question} has no result claim") if {
	answered := {claim.question | some claim in claims.filter_by_type({"result"})}
	some question in project.questions
	not question in answered
}

# METADATA
# title: Every artifact is frozen
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Run "evaluate do mathmod.freeze".
findings["not-frozen"] contains finding.at(claims.doc, ["frozen"], $"{text.show(artifact.path)} is not frozen") if {
	some artifact in documents.read_valid("result_contract").value.artifacts
	not paths.clean(artifact.path) in _frozen_paths
}

# METADATA
# scope: document
# title: Frozen files are unchanged
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Restore the file; or run "evaluate do mathmod.freeze", and update the claims and the paper.
findings["frozen-changed"] contains finding.in_file(paths.clean(path), $"{path} {change} since it was frozen") if {
	hashes := project_files.hash_files({path | some path, _ in _frozen; project_files.is_safe_path(path)})
	some path, hash in hashes
	not claims.is_unchanged(path, _frozen[path])
	change := {true: "has gone", false: "has changed"}[hash == null]
}

findings["frozen-changed"] contains finding.at(claims.doc, ["frozen", path], message) if {
	some path, _ in _frozen
	not project_files.is_safe_path(path)
	message := $"{text.show(path)} is no file of this project"
}

# METADATA
# title: Assumptions with sensitivity_required have a sensitivity claim
# description: No sensitivity claim refers to an assumption that has sensitivity_required.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Vary the assumption in a run, and register the outcome as a sensitivity claim that names it.
findings["sensitivity-missing"] contains claims.build_registry_finding(message) if {
	varied := {claim.assumption | some claim in claims.filter_by_type({"sensitivity"})}
	some assumption in _assumptions
	assumption.sensitivity_required
	not assumption.id in varied
	message := $"no sensitivity claim is about the assumption {text.show(assumption.id)}"
}

_frozen := values.field_or_default(claims.doc.value, "frozen", {})

_frozen_paths contains paths.clean(path) if some path, _ in _frozen

_assumptions := documents.read_valid("assumption_ledger").value.assumptions
