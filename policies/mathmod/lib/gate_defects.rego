# METADATA
# description: The errors of the gate that failed the last audit, as items of a repair plan.
package mathmod.lib.gate_defects

import data.lib.finding
import data.mathmod.lib.contract
import data.mathmod.lib.defects
import data.mathmod.lib.plan
import data.mathmod.lib.project
import data.mathmod.lib.stages
import data.mathmod.lib.validity

# Undefined if there is no report, or if an invalidation followed it.
audited_stage := min({stage | some stage in stages.names; _report.gates[stage] == "FAIL"})

# The gate is evaluated again, so an error that was repaired after the audit is omitted.
audited_items := build_items(audited_stage)

# One item for each failed rule of `stage` and each question that it concerns.
build_items(stage) := {item |
	errors := _gate_errors(stage)
	some error in errors
	first := [other | some other in errors; other.rule == error.rule][0]
	item := {
		"question": _find_question(error, stage),
		"severity": "P0",
		"stage": stage,
		"source": error.rule,
		"message": finding.format(first),
	}
}

# The stage from which a defect of `stage` is repaired. S8 has no task: the writer of S6 formats the paper.
find_restart_stage(stage) := object.get({"S8": "S6"}, stage, stage)

_report := report if {
	report := workspace.read_with(stages.report_path, {"optional": true}).value
	report.validity_epoch == validity.state.validity_epoch
}

_gate_errors(stage) := [error |
	recorded := [entry | some entry in _report.findings; _is_from_run(entry.rule, stage)]
	some error in finding.filter_errors(array.concat(gate.findings([stages.gate_id(stage)], {}), recorded))
	not _is_review_defect(stage)
]

# Only an audit replays the runs and starts the validator, so these findings remain until the next one.
_is_from_run(rule, stage) if startswith(rule, {"S3": "mathmod/s3/replay-", "S9": "mathmod/s9/validator-"}[stage])

# The defects of a review have their own severity and the stage of their root cause.
_is_review_defect("S7") if {
	some defect in defects.open_defects
	defect.severity != "P2"
}

_find_question(error, stage) := question if {
	question := contract.artifacts[error.path].question
	question in project.questions
} else := question if {
	words := regex.find_n(`\bQ\d+\b`, $"{error.path} {error.message}", -1)
	question := [word | some word in words; word in project.questions][0]
} else := plan.closing_question if {
	stage >= "S5"
} else := "Q1"
