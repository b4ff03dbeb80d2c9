# METADATA
# description: >-
#   Runs the checks of the stage that is being completed: one program in each round of the action, and then the gates.
package workflow.lib.stage_checks

import data.lib.finding
import data.workflow.lib.artifacts
import data.workflow.lib.model
import data.workflow.lib.refusals
import data.workflow.lib.run
import data.workflow.lib.run_state

refusal := refusals.build("check-failed", message) if {
	result := input.runs.check
	problem := _describe_failure(result, _programs[input.round - 2])
	message := concat("\n", array.flatten([
		[$"{shell.join(_programs[input.round - 2].argv)} {problem}"],
		[_take_tail(output) | some output in [result.stdout, result.stderr]; trim_space(output) != ""],
	]))
} else := refusals.build("changed-during-checks", message) if {
	changed := [path | some path, digest in input.memo.files; object.get(_file_digests, path, null) != digest]
	changed != []
	message := $"{changed[0]} changed while the checks ran; have git ignore it if it is generated, and try again"
} else := refusals.build("check-failed", concat("\n", failures)) if {
	is_finished
	failures := [_describe_gate_failure(check) | some check in _gates]
	failures != []
}

is_finished if input.round > count(_programs)

runs := {"check": object.union(
	{"argv": check.argv, "env": _cleared_variables, "keep_tail": true, "output_bytes": 65536},
	{"seconds": seconds | seconds := check.timeout_seconds},
)} if {
	check := _programs[input.round - 1]
}

memo := {"results": _results, "files": _initial_file_digests} if not is_finished

has_score_check if {
	some check in _programs
	check.score
}

score := [result.score | some result in _results][0]

# The entry of the state's `checks` for the stage.
outcome := {
	"results": array.concat(_results, [{"gate": check.gate, "verdict": "pass"} | some check in _gates]),
	"digests": artifacts.compute_digests(_checked_artifacts),
} if {
	_checks != []
}

# With these variables, a caller could add options that skip a check or ignore its failure, such as MAKEFLAGS=-i.
_cleared_variables := {"MAKEFLAGS": "", "GNUMAKEFLAGS": "", "MAKEFILES": "", "PYTEST_ADDOPTS": "", "BASH_ENV": ""}

_checks := run_state.resolve_checks(run.state, run.due_stage)

_programs := [check | some check in _checks; check.argv]

_gates := [check | some check in _checks; check.gate]

default _results := []

_results := array.concat(input.memo.results, [object.union_n([
	{"argv": check.argv},
	object.filter(input.runs.check, ["exit_code", "started_at", "finished_at"]),
	{"score": _parse_score(input.runs.check.stdout) | check.score},
])]) if {
	check := _programs[input.round - 2]
}

_checked_artifacts := artifacts.resolve_artifacts(
	array.flatten([
		run.due_stage.inputs, run.due_stage.outputs,
		[name | some id in run.due_stage.accepts; some name in model.stage_by_id(id).outputs],
	]),
	run.state.operator,
)

_file_digests := object.union_n([artifacts.hash_files(artifact) |
	some artifact in _checked_artifacts
	not artifact.shared
])

_initial_file_digests := files if {
	files := input.memo.files
} else := _file_digests

_describe_failure(result, check) := $"did not finish: {result.error}" if {
	result.ending != "exited"
} else := $"exited with {result.exit_code}" if {
	result.exit_code != 0
} else := "did not print a score as its last line" if {
	check.score
	not _parse_score(result.stdout)
}

_describe_gate_failure(check) := $"the gate {check.gate} was not evaluated: {_check_gate(check).error}" if {
	_check_gate(check).error
} else := concat("\n", array.concat([$"the gate {check.gate} failed"], array.slice(lines, 0, _max_lines))) if {
	result := _check_gate(check)
	result.verdict != "pass"
	lines := [finding.format(error) | some error in finding.filter_errors(result.findings)]
}

_check_gate(check) := gate.check(check.gate, object.get(check, "paths", ["."]))

_parse_score(stdout) := to_number(line) if {
	lines := split(trim_space(stdout), "\n")
	line := trim_space(lines[count(lines) - 1])
	regex.match(`^-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d{1,2})?$`, line)
}

_max_lines := 30

_max_characters := 3000

_take_tail(output) := substring(tail, max([0, count(tail) - _max_characters]), -1) if {
	lines := split(trim_right(output, "\r\n"), "\n")
	tail := concat("\n", array.slice(lines, count(lines) - _max_lines, count(lines)))
}
