# METADATA
# description: >-
#   The rounds of an audit. Round 1 checks the files and withdraws the release. Each later round checks the outcome of
#   one run (a replay, the validator, or a test of the validator) while its scratch directory still exists.
package mathmod.lib.auditor

import data.core.verdict
import data.lib.objects
import data.mathmod.lib.acceptance
import data.mathmod.lib.replay
import data.mathmod.lib.runs as recorded_runs
import data.mathmod.lib.stages
import data.mathmod.lib.support_zip
import data.mathmod.lib.validator_trials
import data.mathmod.lib.validity

# The audit's state after the previous run was checked. `findings` maps each gate id to its findings; `replays`,
# `validations` and `trials` are the queues of pending runs.
progress := {
	"generation": validity.state.generation + 1,
	"validity_epoch": validity.state.validity_epoch,
	"support_zip": support_zip.path,
	"findings": {id: outcome.findings | some id, outcome in _static_outcomes},
	"replays": [recorded_runs.successful[id] | _static_outcomes["mathmod/s3"].status == "pass"; some id in replay.order],
	"validations": [acceptance.validation_job | _static_outcomes["mathmod/s9"].status != "blocked"],
	"trials": [],
} if {
	input.round == 1
}

progress := _advance_progress("mathmod/s3", "replays", gate.findings(
	["mathmod/s3/replay-failed", "mathmod/s3/replay-mismatch"],
	{"replay": {"receipt": input.memo.replays[0], "nonce": input.memo.nonce, "outcome": input.runs.replay}},
))

progress := object.union(_advance_progress("mathmod/s9", "validations", findings), trial_fields) if {
	job := input.memo.validations[0]
	findings := gate.findings(
		["mathmod/s9/validator-failed", "mathmod/s9/validator-coverage", "mathmod/s9/validator-rejected"],
		{"validation": {"job": job, "nonce": input.memo.nonce, "outcome": input.runs.validator}},
	)

	# Only a validator that accepts the real results is tested.
	trials := [trial | findings == []; some trial in validator_trials.planned]
	trial_fields := {"job": job, "trials": trials, "trial_results": []}
}

progress := object.union(_advance_progress("mathmod/s9", "trials", findings), {"trial_results": results}) if {
	result := validator_trials.build_result(input.memo.trials[0], input.runs.trial, input.memo.nonce)
	results := array.concat(input.memo.trial_results, [result])
	findings := [finding |
		count(input.memo.trials) == 1
		some finding in gate.findings(_trial_rules, {"trial_results": results})
	]
}

_trial_rules := [
	"mathmod/s9/validator-untestable",
	"mathmod/s9/validator-accepts-corruption",
	"mathmod/s9/validator-misses-constraint",
]

# Undefined in the last round.
runs := {"replay": replay.build_scratch_run(progress.replays[0])} if {
	progress.replays != []
} else := {"trial": validator_trials.build_run(progress.job, progress.trials[0])} if {
	progress.trials != []
} else := {"validator": acceptance.build_validator_run(progress.validations[0])} if {
	statuses.S9 != "BLOCKED"
}

memo := objects.merge_shallow(progress, {"nonce": input.nonce})

statuses[stage] := upper(_gate_status(stages.gate_id(stage), needs)) if {
	some i, stage in stages.names
	needs := [_gate_status(stages.gate_id(earlier), []) | some earlier in array.slice(stages.names, 0, i)]
}

passed if {
	every id, _ in progress.findings {
		_gate_status(id, []) == "pass"
	}
}

stage_findings(stage) := [] if {
	statuses[stage] == "BLOCKED"
} else := _sort_findings(progress.findings[stages.gate_id(stage)])

all_findings := _sort_findings(array.concat(progress.findings["mathmod/protocol"], stage_results)) if {
	stage_results := [finding | some stage in stages.names; some finding in stage_findings(stage)]
}

_static_outcomes := gate.outcomes(ids, {"audit": true, "support_zip": support_zip.path}) if {
	ids := array.concat(["mathmod/protocol"], [stages.gate_id(stage) | some stage in stages.names])
}

# The previous round's progress, with the head of `queue` removed and `new_findings` added to the gate `id`.
_advance_progress(id, queue, new_findings) := object.union(input.memo, {
	"findings": {id: array.concat(input.memo.findings[id], new_findings)},
	queue: array.slice(input.memo[queue], 1, count(input.memo[queue])),
})

_gate_status(id, needs) := status if {
	levels := [finding.level | some finding in progress.findings[id]]

	# regal ignore:with-outside-test-context
	status := verdict.status with input as {"needs": needs, "levels": levels}
}

_sort_findings(findings) := [finding | some [_, finding] in sort({[_sort_key(entry), entry] | some entry in findings})]

_sort_key(finding) := [finding.path, finding.line, finding.column, finding.rule, finding.message]
