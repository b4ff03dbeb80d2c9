# METADATA
# description: Builds the task envelope, which is everything that a sub-agent receives about its source file.
package testgen.lib.envelope

import data.lib.objects
import data.library.testgen.protocol
import data.testgen.lib.baseline
import data.testgen.lib.batches
import data.testgen.lib.commands
import data.testgen.lib.files
import data.testgen.lib.mutation
import data.testgen.lib.run
import data.testgen.lib.shards

build(path, round_number) := object.union_n([
	batches.build_task(path),
	_source_fields(path, round_number),
	{
		"shard_slug": run.source_slug(path),
		"round": round_number,
		"claimed_at": object.get(run.entries[path], "claimed_at", null),
		"unchanged_functions": sort(baseline.unchanged_keys(path)),
		"scope_sources": [path],
		"budgets": {"max_iterations": run.max_iterations, "max_fix_attempts_per_case": protocol.max_fix_attempts_per_case},
		"existing_cases": {key: [_summarize_case(case) | some case in function.cases] |
			some key, function in shards.read_state(run.artifact_paths(path).state_shard).value.files[path].functions
		},
		"instructions": concat("\n", [_references.sub_agent, _references.failures]),
		"deliverables": commands.build_deliverables(path),
		"command": commands.format_run_tests(path),
		"commands": {
			"heartbeat": commands.format_action("heartbeat", ["--file", path]),
			"assess": commands.format_decision("assess", ["--file", path]),
			"sighted": commands.format_prepare_shard(path, protocol.blind_rounds + 1),
		},
	},
])

_references := data.library.testgen.skill.testgen.references

_summarize_case(case) := object.union(
	{"failure_reason": null},
	object.filter(case, ["id", "dimension", "status", "failure_reason"]),
)

_source_fields(path, round_number) := {
	"blind_mode": true,
	"gaps": {},
	"oracle_quality": {key: _docstring_quality(snippet.docstring) | some key, snippet in snippets},
	"source_snippets": snippets,
} if {
	input.flags.blind
	round_number <= protocol.blind_rounds
	docstrings := {definition.line: definition.docstring |
		some definition in files.read_python(path).value.definitions
		definition.kind == "function"
	}
	snippets := {key: _blind_snippet(function, object.get(docstrings, function.line_range[0], "")) |
		some key, function in baseline.assigned_functions(path)
	}
} else := {
	"blind_mode": false,
	"gaps": _coverage_gaps(path),
	"surviving_mutants": survivors,
	"oracle_quality": null,
	"source_snippets": {key: _sighted_snippet(function.line_range, lines) |
		some key, function in baseline.assigned_functions(path)
	},
} if {
	lines := files.split_lines(files.read_text(path))
	survivors := mutation.survivors with input.item as path
}

_blind_snippet(function, docstring) := {
	"start": function.line_range[0],
	"end": function.line_range[0],
	"docstring": docstring,
	"text": concat("\n\n", array.concat([function.signature], [docstring | docstring != ""])),
	"mode": object.get({"high": "blind"}, _docstring_quality(docstring), "narrowed"),
}

# Rates how well `docstring` specifies the expected behaviour.
_docstring_quality(docstring) := "high" if {
	regex.match(`(?i)\b(returns?|raises?|yield|range|threshold|when)\b|参数|返回|抛出|边界`, docstring)
} else := "medium" if {
	count(docstring) > 10
} else := "low"

_sighted_snippet([first, last], lines) := {"start": start, "end": end, "text": snippet, "mode": "sighted"} if {
	start := max([1, first - protocol.context_lines])
	end := min([count(lines), last + protocol.context_lines])
	numbered_lines := [sprintf("%5d  %s", [start + i, line]) | some i, line in array.slice(lines, start - 1, end)]
	snippet := concat("\n", numbered_lines)
}

_coverage_gaps(path) := {key: missed |
	some key, function in shards.read_run_result(run.artifact_paths(path).run_result).value.coverage[path].functions
	is_object(function)
	missed := objects.filter_with_defaults(function, _no_gaps)
	missed != _no_gaps
}

_no_gaps := {"missed_lines": [], "missed_branches": []}
