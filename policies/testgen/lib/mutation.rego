# METADATA
# description: The mutation score of the source file input.item, from the raw evidence.
package testgen.lib.mutation

import data.library.testgen.protocol
import data.testgen.lib.coverage
import data.testgen.lib.files
import data.testgen.lib.run
import data.testgen.lib.source

# A run that was started without a threshold has no mutation testing.
threshold := decimal.balance([object.get(run.config, "mutation_threshold", 0)], [])

is_enabled if threshold > 0

path := source.raw_path("mutation.json")

doc := files.read_document(path, "json")

evidence := files.valid_document(doc, "testgen.#MutationReport").value.files[source.path]

error := message if {
	message := source.record.mutation_error
} else := evidence.error

# A mutant that crashes is not counted, since it fails even a test that checks nothing.
counts := {"covered": caught, "total": caught + count(survivors)} if {
	evidence
	not error
	caught := count([1 | some mutant in evidence.mutants; mutant.outcome in {"killed", "timeout"}])
}

score := coverage.compute_rate(counts)

survivors := [object.remove(mutant, ["outcome"]) |
	some mutant in evidence.mutants
	mutant.outcome in _uncaught_outcomes
]

is_missing if {
	is_enabled
	source.is_met_with_blockers
	not counts
	not error
}

default shortfalls := []

shortfalls := [$"mutation testing failed: {error}"] if {
	is_enabled
	error
} else := [$"mutation {coverage.format_percentage(counts)} < {threshold}"] if {
	coverage.is_below_threshold(counts, threshold)
}

# The score and the survivors, for the user.
details := {
	"score": score, "threshold": threshold,
	"caught": counts.covered, "total": counts.total, "survivors": survivors,
}

# The score and the first survivors, for the sub-agent.
summary := object.union(details, {"survivors": [_format_survivor(mutant) |
	some mutant in array.slice(survivors, 0, protocol.max_listed_survivors)
]})

# The sub-agent's current envelope hides the source.
is_blind if {
	envelope_path := run.shards_path($"task_envelopes/{run.source_slug(source.path)}.json")
	files.read_document(envelope_path, "json").value.blind_mode == true
}

default _uncaught_outcomes := {"survived"}

# No test can pass on a line that has a bug. But if that excused most mutants, a failing test would replace the others.
_uncaught_outcomes := {"survived", "untested"} if {
	2 * count([1 | some mutant in evidence.mutants; mutant.outcome == "untested"]) > count(evidence.mutants)
}

_format_survivor(mutant) := $"line {mutant.line}, {mutant.function}: {mutant.kind}" if {
	is_blind
} else := $"line {mutant.line}, {mutant.function}: {mutant.diff}"
