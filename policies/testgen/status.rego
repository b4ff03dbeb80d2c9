package testgen.status

import data.lib.finding
import data.testgen.lib.coverage
import data.testgen.lib.mutation
import data.testgen.lib.run
import data.testgen.lib.run_finding
import data.testgen.lib.source
import data.testgen.lib.suite

# METADATA
# title: A settled file has a result
# description: >-
#   `result` is not an object with an `unmet_reasons` list.
# custom:
#   strength: MUST
#   source: testgen-skill
#   fix: Requeue the file, and finish it with evaluate do testgen.settle.
findings["result-missing"] contains _entry_finding("result", $"is {source.entry.status}, but has no result") if {
	not _result
}

# METADATA
# title: A completed file has no unmet reasons
# description: It lists `unmet_reasons`, and `objective_blocker` is not true.
# custom:
#   strength: MUST
#   source: testgen-skill
#   fix: Requeue the file, and finish it with evaluate do testgen.settle.
findings["completed-with-reasons"] contains _entry_finding("status", "is completed, but has reasons why it is not") if {
	_is_completed
	_result.unmet_reasons != []
	not _has_blocker
}

# METADATA
# title: A completed file meets the thresholds
# description: Its unrounded coverage is below a threshold, and it claims no objective blocker.
# custom:
#   strength: MUST
#   source: testgen-skill
#   fix: Requeue the file, and finish it with evaluate do testgen.settle.
findings["completed-below-threshold"] contains _entry_finding("status", $"is completed, but has {_shortfall_text}") if {
	_is_below_threshold
	not _is_waived
}

# METADATA
# title: The tests of a completed file detect bugs
# description: >-
#   In a run with a `mutation_threshold`, no passing test asserts anything, the mutation score in `mutation.json` is
#   below the threshold, or mutation testing failed.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: testgen-pack
#   fix: Requeue the file, and add assertions that fail on the surviving mutants.
findings["completed-with-weak-tests"] contains _entry_finding("status", $"is completed, but {reason}") if {
	_is_completed
	run.config.mutation_threshold
	some reason in array.concat(suite.shortfalls, mutation.shortfalls)
}

# METADATA
# title: The blockers account for the missing coverage
# description: >-
#   In a managed run, coverage is below a threshold even after excluding the lines and branches in `blockers`.
#   A blocker does not cover a function that no test entered, unless it is abstract or a stub.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: testgen-pack
#   fix: List the unreachable lines under blockers in the state shard, or cover them.
findings["blocker-unproven"] contains _entry_finding("result", message) if {
	run.is_managed
	_is_below_threshold
	_is_waived
	source.state_doc
	not source.is_met_with_blockers
	message := $"has {_shortfall_text}, which its blockers do not explain"
}

# METADATA
# scope: document
# title: Each blocker is valid
# description: It has an unknown kind or no reason, or lists a line or a branch that is not missing.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: testgen-pack
#   fix: List only what the last run missed, with a kind and a reason.
findings["blocker-invalid"] contains finding.of_violation(source.state_doc, violation) if {
	some violation in source.blocker_violations
}

findings["blocker-invalid"] contains finding.at(source.state_doc, pointer, message) if {
	some i, blocker in source.state_entry.blockers
	schema.check("testgen.#Blockers", [blocker], []) == []
	some field, missed in {
		"lines": source.measurement.missed_lines,
		"branches": source.measurement.missed_branches,
	}
	some j, location in blocker[field]
	not location in missed
	pointer := ["files", source.path, "blockers", i, field, j]
	message := $"{location} is blocked, but is not missing"
}

# METADATA
# title: A completed file relies on no blocker
# description: It is completed only through an objective blocker, which no rule can verify.
# custom:
#   strength: SHOULD
#   source: testgen-skill
#   fix: Have a person read the blockers' reasons.
findings.waived contains _entry_finding("status", message) if {
	_is_below_threshold
	_is_waived
	message := $"is completed with {_shortfall_text}, on the word of its blockers"
}

# METADATA
# scope: document
# title: An unmet file lists its unmet reasons
# description: It has no `unmet_reasons`, or claims an objective blocker.
# custom:
#   strength: MUST
#   source: testgen-skill
#   fix: Requeue the file, and finish it with evaluate do testgen.settle.
findings["unmet-inconsistent"] contains _entry_finding("status", "is unmet, with no reason") if {
	source.entry.status == "unmet"
	_result.unmet_reasons == []
}

findings["unmet-inconsistent"] contains _entry_finding("status", "is unmet, but claims an objective blocker") if {
	source.entry.status == "unmet"
	_has_blocker
}

# METADATA
# scope: document
# title: Source bugs explain every gap of a file abandoned for them
# description: No function has a coverage gap, or a function with a gap has no `source_bug` or `failed_persistent` case.
# custom:
#   strength: MUST
#   source: testgen-skill
#   fix: Requeue the file, and finish it with evaluate do testgen.settle.
findings["not-all-source-bugs"] contains _entry_finding("abandon_reason", "has no gap for a source bug to explain") if {
	source.entry.status == "abandoned"
	source.functions_with_gaps == set()
}

findings["not-all-source-bugs"] contains _entry_finding("abandon_reason", message) if {
	source.entry.status == "abandoned"
	source.cases
	some key in source.unexplained_gaps
	message := $"has a gap in {key} that no source bug explains"
}

# METADATA
# title: A result does not overstate coverage
# description: An `actual` of the file, or of a required function, is more than 0.1 above the rate in `coverage.json`.
# custom:
#   strength: MUST
#   source: testgen-skill
#   fix: Requeue the file, and finish it with evaluate do testgen.settle.
findings["coverage-overstated"] contains _entry_finding("result", message) if {
	source.report
	some [qualifier, reported, measurement] in _reported_coverage
	some name, metric in {"line": "statement", "statement": "statement", "branch": "branch", "function": "function"}
	is_number(reported[name].actual)
	decimal.balance([reported[name].actual], [coverage.compute_rate(measurement[metric])]) > 0.1
	measured := coverage.format_percentage(measurement[metric])
	message := $"claims {metric} coverage of {reported[name].actual}{qualifier}, where it is {measured}"
}

# METADATA
# title: A file stays within the iteration limit
# description: >-
#   `iterations_used`, or the state shard's `last_round`, is above `max_iterations`.
# custom:
#   strength: MUST
#   source: testgen-skill
#   fix: Release or requeue the file.
findings["iterations-exceeded"] contains _entry_finding("result", message) if {
	some used in _iteration_counts
	used > run.max_iterations
	message := $"took {used} rounds; the limit is {run.max_iterations}"
}

# METADATA
# title: A completed file has no unexplained failure
# description: A test failed, and none of its cases is a source bug, a persistent failure, or skipped as invalid.
# custom:
#   strength: SHOULD
#   source: testgen-scripts
#   fix: Fix the test, or classify the failure.
findings["open-failure"] contains _entry_finding("status", $"is completed, but {name} fails") if {
	_is_completed
	some name in suite.open_failures
}

# METADATA
# title: An unmet file had more than one iteration
# description: It is `unmet` after one iteration, although more were allowed.
# custom:
#   strength: SHOULD
#   source: testgen-scripts
#   fix: Requeue the file.
findings["gave-up-early"] contains _entry_finding("status", $"is unmet after 1 of {run.max_iterations} iterations") if {
	source.entry.status == "unmet"
	run.max_iterations > 1
	_iterations_used == 1
}

_entry_finding(field, message) := run_finding.at_entry(source.path, field, message)

_result := source.entry.result if schema.check("testgen.#Result", source.entry.result, []) == []

_is_completed if source.entry.status == "completed"

_has_blocker if _result.objective_blocker == true

_is_waived if {
	_has_blocker
	_result.unmet_reasons != []
}

_is_below_threshold if {
	_is_completed
	source.measurement != coverage.unmeasured
	source.unmet_metrics != []
}

_shortfall_text := concat(", ", source.shortfalls)

_reported_coverage contains ["", _result.coverage, source.measurement]

_reported_coverage contains [$" for {key}", reported.coverage, measurement] if {
	some key, measurement in source.measurement.functions
	reported := _result.functions[key]
}

_iteration_counts contains _result.iterations_used if is_number(_result.iterations_used)

_iteration_counts contains source.state_doc.value.last_round

_iterations_used := _result.iterations_used if {
	is_number(_result.iterations_used)
} else := source.state_doc.value.last_round
