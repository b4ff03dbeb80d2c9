# METADATA
# description: A validator that shares no code with the solver accepts the results, and the support ZIP is complete.
package mathmod.s9

import data.lib.finding
import data.lib.paths
import data.mathmod.lib.acceptance
import data.mathmod.lib.contract
import data.mathmod.lib.documents
import data.mathmod.lib.independence
import data.mathmod.lib.project_files
import data.mathmod.lib.result_rules

# METADATA
# scope: document
# title: The producer does not accept its own work
# description: >-
#   The two ids are equal after trimming and case folding. Or the project has several workers, and one of them has
#   both a COMPUTER task and an ACCEPTOR task.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Have another worker write the validator, and give that worker's id. To redo the task, invalidate from S9.
findings["same-identity"] contains finding.at(acceptance.doc, ["validator_id"], message) if {
	_normalize_id(_record.producer_id) == _normalize_id(_record.validator_id)
	message := $"{text.show(_record.validator_id)} is the producer too"
}

findings["same-identity"] contains finding.at(acceptance.doc, ["validator_id"], message) if {
	count({worker | some [_, worker] in _task_workers}) > 1
	some ["ACCEPTOR", worker] in _task_workers
	["COMPUTER", worker] in _task_workers
	message := $"the worker {text.show(worker)} is on record for both a COMPUTER task and an ACCEPTOR task"
}

# METADATA
# title: The acceptance record matches the current files
# description: >-
#   The recorded hash of the constraint registry, the result contract or the validator differs from the file's.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: >-
#     Check that the validator is still correct. Then put the acceptance file again without its hashes, which are
#     filled in.
findings["binding-stale"] contains finding.at(acceptance.doc, [key], $"{key} is not the hash of {path}") if {
	some [key, path] in _hashed_files
	hash := project_files.hash_file(path)
	hash != null
	_record[key] != hash
}

# METADATA
# title: The validator is a Python file outside src
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Put it in a separate directory, such as acceptance/validator.py.
findings["validator-path"] contains finding.at(acceptance.doc, ["validator_path"], message) if {
	error := acceptance.validator_path_error
	message := $"the validator {text.show(_record.validator_path)} {error}"
}

# METADATA
# scope: document
# title: The validator shares no code with the solver
# description: >-
#   The validator, or a sibling module that it imports, is a copy of a file in src, or imports src or a top-level
#   module of src.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Have the validator read the result files and compute each constraint independently.
findings["validator-same-source"] contains finding.in_file(path, message) if {
	some path, original in independence.copied_files
	message := $"the validator is a copy of {original}"
}

findings["validator-same-source"] contains finding.at_place(violation, message) if {
	some violation in independence.solver_imports
	message := $"the validator imports {violation.module}, which is the solver's"
}

# METADATA
# scope: document
# title: Constraints are accepted by rules of the contract
# description: >-
#   An acceptance id is not a well-formed rule of the result contract, none of a constraint's rules checks one of its
#   artifacts, or no constraint has a rule.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: List under "acceptance" the ids of the contract's rules that check each of the constraint's artifacts.
findings["mapping-invalid"] contains finding.at(acceptance.registry, ["constraints", i, "acceptance", j], message) if {
	some [i, j] in _dangling_references
	constraint := _constraints[i]
	formatted := text.show(constraint.acceptance[j])
	message := $"{constraint.id} is accepted by {formatted}, which is no well-formed rule of the contract"
}

findings["mapping-invalid"] contains finding.at(acceptance.registry, ["constraints", i, "artifacts", j], message) if {
	acceptance.pairs != []
	some i, constraint in _constraints
	not i in {index | some [index, _] in _dangling_references}
	some j, path in constraint.artifacts
	not {"constraint_id": constraint.id, "artifact_path": paths.clean(path)} in acceptance.pairs
	message := $"no rule that accepts {constraint.id} judges its artifact {text.show(path)}"
}

findings["mapping-invalid"] contains finding.at(acceptance.registry, ["constraints"], message) if {
	contract.doc
	acceptance.pairs == []
	_dangling_references == set()
	message := "no constraint is accepted by any rule"
}

# METADATA
# title: The rules that accept a constraint pass
# description: The pack evaluates them itself, regardless of the validator's reply.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Run "evaluate --gate mathmod/s4" to list the failing cells, correct the code, and compute again.
findings["canonical-rule-failed"] contains finding.in_file(path, message) if {
	some [constraint, id, path] in acceptance.mappings
	not result_rules.is_satisfied(id)
	message := $"the rule {id}, which accepts {constraint}, does not hold"
}

_record := acceptance.doc.value

_constraints := acceptance.registry.value.constraints

_normalize_id(id) := text.fold(trim_space(id))

# Each item is [role, worker] for a task that is running or done.
_task_workers contains [split(id, ":")[1], _normalize_id(row.worker_id)] if {
	some id, row in documents.read_valid("execution_state").value.tasks
	row.status in {"RUNNING", "DONE"}
	is_string(row.worker_id)
}

_hashed_files contains ["registry_sha256", documents.file_path("constraint_registry")]

_hashed_files contains ["contract_sha256", documents.file_path("result_contract")]

_hashed_files contains ["validator_sha256", acceptance.validator_path]

_dangling_references contains [i, j] if {
	contract.doc
	some i, constraint in _constraints
	some j, id in constraint.acceptance
	not result_rules.rules[id]
}
