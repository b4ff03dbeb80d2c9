package mathmod.s9

import data.lib.finding
import data.mathmod.lib.acceptance

# METADATA
# title: The validator accepts an unchanged copy of the project
# description: >-
#   The validator fails in a scratch copy of the tracked files and of its own directory, so it cannot be tested with
#   corrupted results. Only "audit" and "finalize" run it.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Have it read only inputs, results and files in its own directory, by relative paths.
findings["validator-untestable"] contains finding.in_file(acceptance.validator_path, message) if {
	control := input.trial_results[0]
	not _is_accepted(control)
	reason := object.get(control, "failure", "it rejects the results")
	message := $"the validator cannot be tested in a copy of the project: {reason}"
}

# METADATA
# title: The validator rejects a corrupted result
# description: >-
#   It passes every check on each corrupted copy of an artifact, although each breaks the result contract. Only
#   "audit" and "finalize" run it.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Have it read the artifact by its relative path, and compute "passed" from the constraint.
findings["validator-accepts-corruption"] contains finding.in_file(acceptance.validator_path, message) if {
	some path, trials in _unchecked_artifacts
	message := $"the validator accepts every corrupted copy of {path}, such as one {_format_corruption(trials[0])}"
}

# METADATA
# title: The validator detects a violation of each constraint
# description: >-
#   It passes a constraint on each copy that breaks one of the constraint's acceptance rules. Only "audit" and
#   "finalize" run it.
# custom:
#   strength: SHOULD
#   source: mathmod-pipeline
#   fix: Have it compute that constraint from the artifact.
findings["validator-misses-constraint"] contains finding.in_file(acceptance.validator_path, message) if {
	some [constraint, id, path] in acceptance.mappings
	not _unchecked_artifacts[path]
	trials := [trial | some trial in _corruption_results; trial.rule == id]
	pair := {"constraint_id": constraint, "artifact_path": path}
	every trial in trials {
		not trial.failure
		not pair in trial.rejected
	}
	corruption := _format_corruption(trials[0])
	message := $"the validator passes {constraint} on a copy of {path} {corruption}, which breaks the rule {id}"
}

# The results of the trials after the control. An audit passes all results as input.trial_results.
_corruption_results := array.slice(input.trial_results, 1, count(input.trial_results)) if {
	_is_accepted(input.trial_results[0])
}

# The trials of each artifact on which the validator rejected nothing, by path.
_unchecked_artifacts[path] := trials if {
	some path in {trial.artifact | some trial in _corruption_results}
	trials := [trial | some trial in _corruption_results; trial.artifact == path]
	every trial in trials {
		_is_accepted(trial)
	}
}

_is_accepted(trial) if trial.rejected == []

_format_corruption(trial) := $"with {text.show(edit.text)} in {edit.cell}" if {
	edit := trial.edits[0]
} else := "that is empty"
