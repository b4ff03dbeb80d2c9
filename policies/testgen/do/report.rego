package testgen.do.report

import data.lib.effect
import data.testgen.lib.commands
import data.testgen.lib.coverage
import data.testgen.lib.files
import data.testgen.lib.outputs
import data.testgen.lib.refusals
import data.testgen.lib.report_data
import data.testgen.lib.report_markdown
import data.testgen.lib.run
import data.testgen.lib.schedule

refusal := result if {
	result := refusals.check_output(input.flags.output)
} else := result if {
	result := refusals.no_run
} else := object.union(result, {"command": commands.format_action("merge-state", [])}) if {
	not report_data.merged_state
	result := refusals.build("not-merged", $"there is no usable merged state at {text.show(input.flags.run_state)}")
}

effects := outputs.build_effects(effect.write_text(_output_path, report_markdown.content), _if_foreign) if {
	input.flags.format == "markdown"
}

effects := outputs.build_effects(effect.write_json(_output_path, report), _if_foreign) if {
	input.flags.format == "json"
	report := {"language": "python", "generated_at": input.now, "files": report_data.sources}
}

answer := {
	"output": _output_path,
	"status_counts": run.count_by_status(run.entries),
	"coverage": coverage.compute_rates(report_data.total_measurement),
	"mutation_scores": {path: details.score | some path, details in report_data.mutation_details},
	"bug_count": count(report_data.bugs),
	"circuit_break": [1 | schedule.current_break_reason] != [],
	"abandoned": report_data.abandoned_sources,
	"command": commands.audit,
}

_output_path := files.clean_path(input.flags.output)

default _if_foreign := "refuse"

# The engine may have no record of an earlier report, as in a fresh clone.
_if_foreign := "backup" if {
	some heading in report_markdown.headings
	startswith(files.read_text(_output_path), heading)
}

_if_foreign := "backup" if outputs.has_keys(_output_path, {"language", "generated_at", "files"})
