# METADATA
# description: >-
#   Tests the independent validator. Each trial runs it in a scratch copy of the project: first unchanged, as a
#   control, and then with one artifact corrupted.
package mathmod.lib.validator_trials

import data.lib.paths
import data.mathmod.lib.acceptance
import data.mathmod.lib.exit_status
import data.mathmod.lib.project_files
import data.mathmod.lib.result_rules
import data.mathmod.lib.tracked_files

# The control is {}. Any other trial is {artifact, rule, edits}, or {artifact} for an artifact that is truncated.
planned := array.flatten([{}, sort(_edit_trials), sort(_truncation_trials)])

# The validator's run for `trial`. `job` is an acceptance.validation_job.
build_run(job, trial) := object.union(acceptance.build_validator_run(job), {
	"argv": [_resolve_interpreter(job.argv[0]), job.argv[1]],
	"scratch": {
		"files": sort({path | some path in (tracked_files.files | _validator_files(job.argv[1])); paths.is_file(path)}),
		"edits": {trial.artifact: trial.edits | trial.edits},
		"empty": [trial.artifact | not trial.edits],
	},
})

# `trial`, with the pairs that the validator `rejected`, or with `failure` if it did not reply.
build_result(trial, outcome, nonce) := object.union(trial, {"failure": failure}) if {
	failure := exit_status.failure_reason(outcome, nonce)
} else := object.union(trial, {"rejected": rejected}) if {
	reply := document.parse(outcome.stdout, {"format": "json"}).value
	schema.check("mathmod.#ValidatorReply", reply, []) == []
	passed := {[check.constraint_id, check.artifact_path] | some check in reply.checks; check.passed == true}
	rejected := [pair | some pair in acceptance.pairs; not [pair.constraint_id, pair.artifact_path] in passed]
} else := object.union(trial, {"failure": "it did not print a reply"})

_edit_trials contains {"artifact": rule.artifact, "rule": id, "edits": edits} if {
	some id in {mapping[1] | some mapping in acceptance.mappings}
	rule := result_rules.rules[id]
	some edits in result_rules.find_corruptions(rule)
}

# An empty file breaks every contract. It is the fallback for an artifact in which no edit breaks a mapped rule.
_truncation_trials contains {"artifact": path} if {
	edited := {trial.artifact | some trial in _edit_trials}
	some path in ({pair.artifact_path | some pair in acceptance.pairs} - edited)
}

# The files in the validator's directory, or only the modules beside it if that is the project's root.
_validator_files(script) := {entry.path | some entry in workspace.list("."); endswith(entry.path, ".py")} if {
	filepath.dir(script) == "."
} else := project_files.files_under(filepath.dir(script))

# An interpreter inside the project, such as .venv/bin/python, is not copied.
_resolve_interpreter(program) := filepath.join(input.root, program) if {
	contains(program, "/")
} else := program
