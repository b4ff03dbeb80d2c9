# METADATA
# description: >-
#   Computes the coverage of a source file. A measurement has statement, branch and function, each {covered, total};
#   missed_lines; missed_branches; and functions, which maps each required function to its own measurement.
package testgen.lib.coverage

import data.testgen.lib.files

metrics := ["statement", "branch", "function"]

unmeasured := {
	"statement": _unmeasured_counts, "branch": _unmeasured_counts, "function": _unmeasured_counts,
	"missed_lines": [], "missed_branches": [], "functions": {},
}

# The key of `source` in coverage.py's report, which was generated in the directory `repo_root`.
find_report_key(report, source, repo_root) := source if {
	repo_root == "."
	report.files[source]
} else := min({key | some key, _ in report.files; is_string(key); _source_path(key, repo_root) == source})

measure_from_report(file, required) := {
	"statement": _build_counts(file.summary.covered_lines, file.summary.num_statements),
	"branch": _build_counts(
		object.get(file.summary, "covered_branches", 0),
		object.get(file.summary, "num_branches", 0),
	),
	"function": sum_counts([measurement.function | some measurement in functions]),
	"missed_lines": file.missing_lines,
	"missed_branches": line_data.missed_branches,
	"functions": functions,
} if {
	line_data := {
		"executed": {line | some line in file.executed_lines},
		"missing": {line | some line in file.missing_lines},
		"last": max(array.flatten([0, file.executed_lines, file.missing_lines])),
		"taken_branches": object.get(file, "executed_branches", []),
		"missed_branches": object.get(file, "missing_branches", []),
	}
	functions := {key: _measure_function(line_data, function.line_range) | some key, function in required}
}

# The entry `file` of coverage.py's report, with the lines and branches of `tests` counted as executed.
add_tests(file, []) := file

add_tests(file, tests) := object.union(file, {
	"executed_lines": array.concat(file.executed_lines, sort(lines)),
	"missing_lines": [line | some line in file.missing_lines; not line in lines],
	"executed_branches": array.concat(object.get(file, "executed_branches", []), sort(branches)),
	"missing_branches": [branch | some branch in file.missing_branches; not branch in branches],
	"summary": {
		"covered_lines": file.summary.covered_lines + count(lines),
		"covered_branches": object.get(file.summary, "covered_branches", 0) + count(branches),
	},
}) if {
	tests != []
	lines := {line | some test in tests; some line in test.lines; line in file.missing_lines}
	branches := {branch | some test in tests; some branch in test.branches; branch in file.missing_branches}
}

# The original scripts record only counts and each function's missed lines, so the function metric counts as met.
measure_from_run_result(file, required) := {
	"statement": _build_counts(file.covered_statements, file.total_statements),
	"branch": _build_counts(file.covered_branches, file.total_branches),
	"function": _build_counts(0, 0),
	"missed_lines": _array_field(file, "missed_lines"),
	"missed_branches": _array_field(file, "missed_branches"),
	"functions": {key: {
		"stated_rate": object.get({"function": function}, ["function", "statement_rate"], null),
		"missed_lines": _array_field(function, "missed_lines"),
		"missed_branches": _array_field(function, "missed_branches"),
	} |
		some key, function in file.functions
		required[key]
	},
}

# Subtracts the lines, branches and functions that `blockers` cover from the totals. A blocker has no effect on
# `protected_lines`.
exclude_blocked(measurement, blockers, protected_lines) := object.union(measurement, {
	"statement": {"total": measurement.statement.total - count(excluded_lines)},
	"branch": {"total": measurement.branch.total - count(excluded_branches)},
	"function": {"total": measurement.function.total - count(excluded_functions)},
}) if {
	lines := {line | some blocker in blockers; some line in blocker.lines} - protected_lines
	blocked_branches := {branch | some blocker in blockers; some branch in blocker.branches}
	excluded_lines := {line | some line in measurement.missed_lines} & lines
	excluded_branches := {branch |
		some branch in measurement.missed_branches
		not branch[0] in protected_lines
		_is_blocked_branch(branch, lines, blocked_branches)
	}
	excluded_functions := {key |
		some key, function in measurement.functions
		function.function == _build_counts(0, 1)
		function.missed_lines != []
		{line | some line in function.missed_lines} - lines == set()
	}
}

functions_with_gaps(measurement) := {key |
	some key, function in measurement.functions
	array.concat(function.missed_lines, function.missed_branches) != []
}

metric_threshold(config, metric) := decimal.balance([object.get(config, $"{metric}_threshold", 0)], [])

# The metrics whose unrounded rate is below the threshold.
unmet_metrics(measurement, config) := [metric |
	some metric in metrics
	is_below_threshold(measurement[metric], metric_threshold(config, metric))
]

is_below_threshold(counts, threshold) if {
	counts.unmeasured
	threshold > 0
}

is_below_threshold(counts, threshold) if counts.covered * 100 < decimal.product([threshold, counts.total])

# Formats the percentage, rounded half up to one decimal.
format_percentage(counts) := "0.0" if {
	counts.unmeasured
} else := "100.0" if {
	counts.total <= 0
} else := $"{floor(tenths / 10)}.{tenths % 10}" if {
	scaled := (2000 * counts.covered) + counts.total
	tenths := floor((scaled - (scaled % (2 * counts.total))) / (2 * counts.total))
}

compute_rate(counts) := to_number(format_percentage(counts))

sum_counts(parts) := _build_counts(
	sum([counts.covered | some counts in parts]),
	sum([counts.total | some counts in parts]),
)

# The sum of `measurements`. It is `unmeasured` if all of them are.
sum_measurements(measurements) := {metric: sum_counts([measurement[metric] | some measurement in measurements]) |
	some metric in metrics
} if {
	some measurement in measurements
	not measurement.statement.unmeasured
} else := unmeasured

compute_rates(measurement) := {$"{metric}_rate": compute_rate(measurement[metric]) | some metric in metrics}

# The counts of `metric_names`, under the field names of a run result, such as covered_statements.
flatten_counts(measurement, metric_names) := {name: measurement[metric][part] |
	some metric in metric_names
	some part in ["covered", "total"]
	name := concat("_", [part, {"statement": "statements", "branch": "branches", "function": "functions"}[metric]])
}

_unmeasured_counts := {"covered": 0, "total": 0, "unmeasured": true}

_build_counts(covered, total) := {"covered": covered, "total": total}

_source_path(key, repo_root) := trim_prefix(filepath.join(repo_root, replace(key, `\`, "/")), prefix) if {
	prefix := $"{filepath.join(input.root, files.root)}/"
}

_measure_function(line_data, [first, last]) := {
	"statement": _build_counts(count(executed), count(executed) + count(missing)),
	"branch": _build_counts(count(taken), count(taken) + count(missed)),
	"function": _function_counts(first, executed, missing, missed),
	"missed_lines": sort(missing),
	"missed_branches": missed,
} if {
	function_lines := {line | some line in numbers.range(first, max([first, min([last, line_data.last])]))}
	executed := line_data.executed & function_lines
	missing := line_data.missing & function_lines
	taken := [branch | some branch in line_data.taken_branches; branch[0] in function_lines]
	missed := [branch | some branch in line_data.missed_branches; branch[0] in function_lines]
}

# Whether the function was called, as counts. Importing a module executes the def line, so that line counts only for a
# one-line function, together with its exit branch.
_function_counts(first, executed, missing, missed) := _build_counts(1, 1) if {
	executed - {first} != set()
} else := _build_counts(0, 1) if {
	missing != set()
} else := _build_counts(0, 0) if {
	executed == set()
} else := _build_counts(0, 1) if {
	some branch in missed
	branch[0] == first
	branch[1] < 0
} else := _build_counts(1, 1)

_is_blocked_branch(branch, _, blocked_branches) if branch in blocked_branches

_is_blocked_branch(branch, lines, _) if {
	some line in branch
	line in lines
}

default _array_field(_, _) := []

_array_field(value, key) := value[key] if is_array(value[key])
