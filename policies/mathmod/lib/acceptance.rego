# METADATA
# description: Builds the request for the independent validator.
package mathmod.lib.acceptance

import data.lib.paths
import data.mathmod.lib.contract
import data.mathmod.lib.documents
import data.mathmod.lib.project
import data.mathmod.lib.project_files
import data.mathmod.lib.result_rules
import data.mathmod.lib.source_tree
import data.mathmod.lib.values

doc := documents.read_valid("independent_acceptance")

registry := documents.read_valid("constraint_registry")

# Undefined if validator_path_error is defined.
validator_path := paths.clean(doc.value.validator_path) if not validator_path_error

validator_path_error := _path_error(doc.value.validator_path)

# Each mapping is [constraint id, rule id, artifact path].
mappings contains [constraint.id, id, rule.artifact] if {
	some constraint in registry.value.constraints
	some id in constraint.acceptance
	rule := result_rules.rules[id]
}

pairs := [{"constraint_id": id, "artifact_path": path} | some [id, path] in sort(_unique_pairs)]

_unique_pairs contains [id, path] if some [id, _, path] in mappings

# What an audit needs to run the validator and check its reply. The hashes are not part of the request, so the
# validator cannot echo them.
validation_job := {
	"argv": [values.field_or_default(project.doc.value, "python", "python3"), validator_path],
	"request": {
		"registry": registry.value,
		"contract": contract.doc.value,
		"expected_pairs": pairs,
		"artifacts": [object.filter(artifact, ["path", "question", "role"]) | some artifact in contract.artifacts],
	},
	"hashes": project_files.hash_files({pair.artifact_path | some pair in pairs}),
} if {
	pairs != []
}

_path_error(path) := "is no safe path in the project" if {
	not project_files.is_safe_path(path)
} else := "is no .py file" if {
	not endswith(lower(path), ".py")
} else := "lies in src" if {
	source_tree.has_path(path)
} else := "does not exist" if {
	not paths.is_file(path)
}

# The run of the validator of `job`, a validation_job, in the project's directory.
build_validator_run(job) := {
	"argv": job.argv,
	"stdin": json.marshal(object.union(job.request, {"nonce": input.nonce})),
	"env": {"PYTHONDONTWRITEBYTECODE": "1", "PYTHONIOENCODING": "utf-8"},
	"seconds": 600,
}
