# METADATA
# description: Derives the final status and the result of a source from its evidence.
package testgen.lib.settlement

import data.testgen.lib.coverage
import data.testgen.lib.mutation
import data.testgen.lib.run
import data.testgen.lib.shards
import data.testgen.lib.source
import data.testgen.lib.suite

compute(path) := result if result := _item_settlement with input.item as path

_item_settlement := {
	"source_path": source.path, "status": _status,
	"abandon_reason": _abandon_reason, "result": _result,
}

_run_failure_reasons := [reason |
	source.has_run_failed
	reason := $"run failed with code {source.run_result.value.return_code}"
]

_open_failure_reasons := [reason | some name in sort(suite.open_failures); reason := $"open failure {name}"]

default _strength_reasons := []

_strength_reasons := array.concat(suite.shortfalls, mutation.shortfalls) if not source.has_run_failed

_unmet_reasons := array.flatten([_run_failure_reasons, source.shortfalls, _strength_reasons, _open_failure_reasons])

# A test that fails by its own fault does not show that the source has a bug.
_functions_with_bugs contains item.function if {
	some item in source.cases
	shards.is_source_failure(item.case)
	object.get(item.case, "failure_reason", null) != "test_code_bug"
}

default _status := "unmet"

_status := "completed" if {
	_unmet_reasons == []
} else := "unmet" if {
	array.concat(_run_failure_reasons, _open_failure_reasons) != []
} else := "completed" if {
	source.is_met_with_blockers
	_strength_reasons == []
} else := "abandoned" if {
	source.functions_with_gaps != set()
	source.functions_with_gaps - _functions_with_bugs == set()
	mutation.shortfalls == []
}

default _abandon_reason := null

_abandon_reason := "all_source_bugs" if _status == "abandoned"

default _is_blocked := false

_is_blocked if {
	_status == "completed"
	_unmet_reasons != []
}

_result := object.union(_coverage_result, {"mutation": {"target": mutation.threshold, "actual": score} |
	score := mutation.score
})

_coverage_result := {
	"source_path": source.path,
	"test_path": source.entry.test_path,
	"coverage": _compare_with_targets(source.measurement),
	"functions": {key: {
		"dimensions": object.get(function, "dimensions", []),
		"coverage": _compare_with_targets(object.get(source.measurement.functions, key, coverage.unmeasured)),
	} |
		some key, function in source.required_functions
	},
	"unmet_reasons": _unmet_reasons,
	"objective_blocker": _is_blocked,
	"blockers": source.blockers,
	"iterations_used": source.state_doc.value.last_round,
}

_compare_with_targets(measurement) := {metric: {"target": target, "actual": actual} |
	some metric in coverage.metrics
	target := coverage.metric_threshold(run.config, metric)
	actual := coverage.compute_rate(measurement[metric])
}
