package testgen.process

import data.lib.finding
import data.library.testgen.protocol
import data.testgen.lib.baseline
import data.testgen.lib.coverage
import data.testgen.lib.run
import data.testgen.lib.run_finding

# METADATA
# title: The process file matches its schema
# description: A field has the wrong type, or a required field is missing. The other rules then skip the file.
# custom:
#   strength: MUST
#   source: testgen-skill
#   fix: Restore the process file. Only testgen's actions should write it.
findings.format contains result if some result in finding.of_shape(run.doc, "testgen.#Process")

# METADATA
# title: Each status is valid
# description: The valid statuses are `pending`, `running`, `completed`, `unmet` and `abandoned`.
# custom:
#   strength: MUST
#   source: testgen-skill
#   fix: Restore the process file.
findings["status-unknown"] contains finding.of_violation(run.doc, violation) if {
	some source, _ in run.entries
	some violation in schema.check("testgen.#Status", run.state, ["files", source, "status"])
}

# METADATA
# title: A threshold is a percentage
# description: A threshold is below 0 or above 100.
# custom:
#   strength: MUST
#   source: testgen-skill
#   fix: Restore the process file.
findings["threshold-range"] contains finding.of_violation(run.doc, violation) if {
	some violation in schema.check("testgen.#CoverageConfig", run.state, ["coverage_config"])
}

# METADATA
# title: No threshold is below the baseline's
# description: A threshold of the run is lower than in the baseline. The user may lower it before the first claim.
# custom:
#   strength: HEURISTIC
#   source: testgen-pack
#   fix: Confirm that the user chose it.
findings["threshold-lowered"] contains finding.at(run.doc, ["coverage_config", $"{metric}_threshold"], message) if {
	some metric in array.concat(coverage.metrics, ["mutation" | baseline.outline.coverage_config.mutation_threshold])
	run_threshold := coverage.metric_threshold(run.config, metric)
	baseline_threshold := coverage.metric_threshold(baseline.config, metric)
	run_threshold < baseline_threshold
	message := $"the {metric} threshold is {run_threshold}, where the baseline has {baseline_threshold}"
}

# METADATA
# scope: document
# title: The run covers the baseline's files
# description: A Python file of the baseline that is not excluded has no entry, or an entry is not in the baseline.
# custom:
#   strength: MUST
#   source: testgen-skill
#   fix: Restore the process file.
findings["file-set"] contains finding.at(run.doc, ["files"], $"{source} is in the baseline, but has no entry") if {
	some source in (object.keys(baseline.entries_in_scope) - object.keys(run.entries))
	not run.state.dropped[source]
}

findings["file-set"] contains run_finding.at_entry(source, "", "is not in the baseline") if {
	some source in (object.keys(run.entries) - object.keys(baseline.outline.files))
}

# METADATA
# title: No source is dropped
# description: A source of the baseline was removed from the run with `drop`, which is the user's decision.
# custom:
#   strength: HEURISTIC
#   source: testgen-pack
#   fix: Confirm that the user chose it.
findings.dropped contains finding.at(run.doc, ["dropped", source], $"{source} was dropped from the run") if {
	some source, _ in run.state.dropped
}

# METADATA
# scope: document
# title: Each entry matches the baseline
# description: Its `file_md5`, its function keys, or a function's `line_range` or `test_optional` differs.
# custom:
#   strength: MUST
#   source: testgen-skill
#   fix: Restore the process file.
findings["baseline-mismatch"] contains run_finding.at_entry(source, "file_md5", message) if {
	some source, entry in run.entries
	entry.file_md5 != baseline.entries[source].file_md5

	# regal ignore:non-loop-expression
	message := "has another file_md5 than in the baseline"
}

findings["baseline-mismatch"] contains run_finding.at_entry(source, "functions", message) if {
	some source, entry in run.entries
	_compared_fields(entry.functions) != _compared_fields(baseline.entries[source].functions)

	# regal ignore:non-loop-expression
	message := "has other functions than in the baseline"
}

# METADATA
# title: Each source has its own shards
# description: Two slugs are equal, or differ only in letter case.
# custom:
#   strength: MUST
#   source: testgen-skill
#   fix: Ask the user to run evaluate do testgen.init --force, which assigns distinct slugs.
findings["slug-collision"] contains run_finding.at_entry(source, "slug", $"has the same slug as {min(sources)}") if {
	some sources in run.slug_collisions
	some source in sources
	source != min(sources)
}

# METADATA
# title: The attempt counters are consistent
# description: >-
#   `attempt_count` is above `effective_attempt_count`, or that is above `claim_round`.
# custom:
#   strength: MUST
#   source: testgen-skill
#   fix: Restore the process file.
findings.counters contains run_finding.at_entry(source, "claim_round", message) if {
	some source, entry in run.entries
	counts := [run.counter_value(entry, name) | some name in ["attempt_count", "effective_attempt_count", "claim_round"]]
	counts != sort(counts)
	message := $"has the counters {counts}, which must not decrease"
}

# METADATA
# title: A file leaves pending only through a claim
# description: Its status is not `pending`, but its `claim_round` is 0 or it has no `claimed_at`.
# custom:
#   strength: MUST
#   source: testgen-skill
#   fix: Set the status back to pending, and claim the file.
findings["never-claimed"] contains run_finding.at_entry(source, "status", message) if {
	some source, entry in run.entries
	entry.status != "pending"
	not _has_claim_record(entry)
	message := $"is {entry.status}, but was never claimed"
}

# METADATA
# title: An abandoned file has a valid reason
# description: Its `abandon_reason` is neither `exhausted_attempts` nor `all_source_bugs`.
# custom:
#   strength: MUST
#   source: testgen-skill
#   fix: Requeue the file, and let claim or settle finish it.
findings["abandon-reason"] contains run_finding.at_entry(source, "abandon_reason", message) if {
	some source, entry in run.entries
	entry.status == "abandoned"
	not object.get(entry, "abandon_reason", null) in {"exhausted_attempts", "all_source_bugs"}

	# regal ignore:non-loop-expression
	message := "is abandoned for no known reason"
}

# METADATA
# title: A file is abandoned only after three attempts
# description: It is abandoned as `exhausted_attempts` after fewer attempts, and the cause is not missing artifacts.
# custom:
#   strength: MUST
#   source: testgen-skill
#   fix: Requeue the file.
findings["abandoned-early"] contains run_finding.at_entry(source, "status", message) if {
	some source, entry in run.entries
	run.is_exhausted(entry)
	object.get(entry, "last_error_category", null) != "no_artifact"
	attempts := run.counter_value(entry, "effective_attempt_count")
	attempts < protocol.max_attempts
	message := $"was given up after {attempts} of {protocol.max_attempts} attempts"
}

# METADATA
# title: A file has at most three attempts
# description: In a managed run, `effective_attempt_count` is above 3.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: testgen-pack
#   fix: Restore the process file. Only the user's requeue grants more.
findings["attempts-exceeded"] contains run_finding.at_entry(source, "effective_attempt_count", message) if {
	run.is_managed
	some source, entry in run.entries
	entry.effective_attempt_count > protocol.max_attempts
	message := $"was attempted {entry.effective_attempt_count} times; the limit is {protocol.max_attempts}"
}

# METADATA
# title: The run is finished
# description: A file is `pending` or `running`.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: testgen-pack
#   fix: Continue with evaluate ask testgen.next.
findings.unfinished contains run_finding.at_entry(source, "status", $"is still {entry.status}") if {
	some source, entry in run.entries
	entry.status in {"pending", "running"}
}

_compared_fields(functions) := {key: [function.line_range, object.get(function, "test_optional", false)] |
	some key, function in functions
}

_has_claim_record(entry) if {
	entry.claim_round > 0
	entry.claimed_at != null
}
