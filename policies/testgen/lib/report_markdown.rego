# METADATA
# description: Formats the report as Markdown, in the language of --language.
package testgen.lib.report_markdown

import data.lib.markdown
import data.library.testgen.translations
import data.testgen.lib.baseline
import data.testgen.lib.coverage
import data.testgen.lib.report_data
import data.testgen.lib.run
import data.testgen.lib.schedule

# The first line of a report, in each language.
headings := {$"# {title}" | some title in [_title, translations.zh[_title]]}

content := markdown.format_document(array.concat([$"# {_translate(_title)}"], [block |
	some i, [title, blocks] in _sections
	some block in array.concat([$"## {i + 1}. {_translate(title)}"], _blocks_or_none(blocks))
]))

_title := "Unit test report"

_translate(english) := object.get(translations, [input.flags.language, english], english)

_format_text(template, args) := sprintf(_translate(template), args)

_format_table(headers, rows) := markdown.format_table([_translate(header) | some header in headers], rows)

_sections := [
	["Statistics", _statistics_section],
	["Coverage", _overview_section],
	["Coverage distribution", _distribution_section],
	["File statuses", _status_section],
	["Test dimensions", _dimension_section],
	["Iterations used", _efficiency_section],
	["Failures", _failure_section],
	["Suspected bugs in the source", _bug_section],
	["File details", [block | some file in report_data.sources; some block in _format_file_details(file)]],
	["Uncovered code", _uncovered_section],
	["Mutation testing", _mutation_section],
	["Recommendations", [markdown.format_list(_recommendations)]],
]

_blocks_or_none(blocks) := [_translate("None.")] if {
	concat("", blocks) == ""
} else := blocks

_count_occurrences(values) := {value: count([1 | value == values[_]]) | some value in {item | some item in values}}

_statistics_section := [_format_table(["What", "Count"], array.flatten([
	[[_translate("Files"), count(run.entries)]],
	[[_translate("Required functions"), sum([count(baseline.assigned_functions(path)) | some path, _ in run.entries])]],
	[[_translate("Cases"), count(report_data.cases)]],
	[[concat(": ", [_translate("Cases"), _translate(status)]), total] |
		some status, total in _count_occurrences([case.status | some case in report_data.cases])
	],
	[[_translate("Suspected bugs"), count(report_data.bugs)]],
]))]

_measurements := {path: measurement |
	some path, measurement in report_data.measurements
	measurement != coverage.unmeasured
}

_overview_section := [
	_format_table(["Metric", "Covered %", "Target %"], [[_translate(metric), percentage, target] |
		some metric in coverage.metrics
		percentage := coverage.format_percentage(report_data.total_measurement[metric])
		target := coverage.metric_threshold(run.config, metric)
	]),
	_format_table(["Metric missed", "Worst files", "Covered %"], [[_translate(metric), {"code": path}, rate] |
		some metric in coverage.metrics
		some [rate, path] in array.slice(_files_below_threshold(metric), 0, 5)
	]),
	_format_text("Files not measured: %d.", [count(run.entries) - count(_measurements)]),
]

_files_below_threshold(metric) := sort([[coverage.compute_rate(measurement[metric]), path] |
	some path, measurement in _measurements
	metric in coverage.unmet_metrics(measurement, run.config)
])

_distribution_section := [_format_table(["Band", "Files by statements", "Files by branches"], [row |
	some [band, low, high] in [["≥95", 95, 101], ["≥90", 90, 95], ["≥80", 80, 90], ["≥60", 60, 80], ["<60", 0, 60]]
	[statements, branches] := [_count_files_in_band(metric, low, high) | some metric in ["statement", "branch"]]
	row := [band, statements, branches]
])]

_count_files_in_band(metric, low, high) := count([rate |
	some measurement in _measurements
	rate := coverage.compute_rate(measurement[metric])
	rate >= low
	rate < high
])

_status_section := [
	_format_table(["Status", "Files"], [[_translate(status), total] |
		some status, total in run.count_by_status(run.entries)
	]),
	_format_table(["Status", "File", "Iterations", "Reasons", "Blockers"], sort([[
		_translate(entry.status), {"code": path}, object.get(_iteration_counts, path, ""), _status_reasons(entry),
		[blocker.reason | some blocker in entry.result.blockers],
	] |
		some path, entry in run.entries
	])),
	_circuit_breaker_status,
]

_circuit_breaker_status := _format_text("The breaker is open: %s.", [reason]) if {
	reason := markdown.format_inline(schedule.current_break_reason)
} else := _translate("The breaker is closed.")

_cause_fields := ["abandon_reason", "last_error_category"]

_status_reasons(entry) := array.concat(
	[_translate(cause) |
		entry.status == "abandoned"
		some cause in object.filter(entry, _cause_fields)
		cause != null
	],
	[_translate_reason(reason) | some reason in entry.result.unmet_reasons],
)

# An unmet reason is a fixed phrase, followed by values.
_translate_reason(reason) := concat("", [_translate(phrase), trim_prefix(reason, phrase)]) if {
	phrase := max({english | some english, _ in translations[input.flags.language]; startswith(reason, english)})
} else := reason

_dimensions_and_statuses := [[case.dimension, case.status] | some case in report_data.cases]

_dimension_section := [_format_table(["Dimension", "Status", "Cases"], [row |
	some [dimension, status], total in _count_occurrences(_dimensions_and_statuses)
	row := [_translate(dimension), _translate(status), total]
])]

_iteration_counts := {path: entry.result.iterations_used |
	some path, entry in run.entries
	is_number(entry.result.iterations_used)
}

default _efficiency_section := []

_efficiency_section := [_format_table(["What", "Value"], [
	[_translate("Mean iterations"), round((10 * sum(counts)) / count(counts)) / 10],
	[_translate("Most iterations"), max(counts)],
	[_translate("Files done in one"), count([iterations | some iterations in counts; iterations == 1])],
	[_translate("Files that used them all"), count([1 | some used in counts; used >= run.max_iterations])],
])] if {
	counts := [iterations | some iterations in _iteration_counts]
	counts != []
}

_is_failing(case) if case.status in {"failed", "failed_persistent", "source_bug"}

_failure_section := [_format_table(["Failure reason", "Cases"], [[_translate(reason), total] |
	some reason, total in _count_occurrences([_failure_reason(case) | some case in report_data.cases; _is_failing(case)])
])]

_failure_reason(case) := case.failure_reason if {
	case.failure_reason != null
} else := "unclassified"

_bug_section := [_format_table(["File", "Function", "Case", "Reason"], [row |
	some bug in report_data.bugs
	[file, function, id, reason] := [object.get(bug, key, "") | some key in ["file", "function", "case_id", "reason"]]
	row := [{"code": file}, {"code": function}, id, reason]
])] if {
	report_data.bugs_doc.id
} else := [_translate("The bugs have not been merged.")]

_format_file_details(file) := array.flatten([
	$"### {markdown.format_code_span(file.file)}",
	_format_text("%s; tests in %s.", [
		markdown.format_inline(_translate(file.status)),
		markdown.format_code_span(file.test_path),
	]),
	_format_table(["Function", "Statements %", "Cases"], [[
		{"code": function.function}, function.statement_rate,
		[concat(": ", [case.id, _translate(case.status)]) | some case in function.cases],
	] |
		some function in file.functions
	]),
	[block |
		some function in file.functions
		some case in function.cases
		_is_failing(case)
		some block in [
			_format_text("%s fails (%s).", [
				markdown.format_code_span(case.test_name),
				markdown.format_inline(_translate(_failure_reason(case))),
			]),
			markdown.format_code_block(object.get(case, "traceback", "")),
		]
	],
])

_uncovered_section := [_format_table(["File", "Lines", "Branches"], [row |
	some path, measurement in _measurements
	branches := [$"{from}→{to}" | some [from, to] in measurement.missed_branches]
	array.concat(measurement.missed_lines, branches) != []
	row := [{"code": path}, measurement.missed_lines, branches]
])]

_mutation_section := [
	_format_table(["File", "Score %", "Target %", "Caught", "Survived"], [row |
		some path, details in report_data.mutation_details
		row := [{"code": path}, details.score, details.threshold, details.caught, count(details.survivors)]
	]),
	_format_table(["File", "Line", "Function", "Surviving mutant"], [row |
		some path, details in report_data.mutation_details
		some mutant in details.survivors
		row := [{"code": path}, mutant.line, {"code": mutant.function}, {"code": mutant.diff}]
	]),
]

_recommendations := array.flatten([
	[line |
		some path, entry in run.entries
		entry.status in {"unmet", "abandoned"}
		reasons := markdown.format_inline(_status_reasons(entry))
		line := _format_text("%s is %s (%s). Fix the cause and requeue it.", [
			markdown.format_code_span(path),
			_translate(entry.status), reasons,
		])
	],
	[line |
		some path, entry in run.entries
		some blocker in entry.result.blockers
		blocker.reason
		reason := markdown.format_inline(blocker.reason)
		line := _format_text("Check that this blocker of %s is real: %s", [markdown.format_code_span(path), reason])
	],
	[line |
		some file in report_data.sources
		file.source_bugs != []
		line := _format_text("Review the suspected bugs in %s.", [markdown.format_code_span(file.file)])
	],
])
