# METADATA
# description: Reads and validates the handoff that a worker submits to complete a task.
package mathmod.lib.handoff

import data.lib.finding
import data.lib.refusal
import data.mathmod.lib.current_task
import data.mathmod.lib.plan
import data.mathmod.lib.runs
import data.mathmod.lib.selections
import data.mathmod.lib.values

# The fields besides "summary" that a handoff requires, by the action of its task.
required_fields := {"diagnostic_probe": ["probe_ids"], "compute": ["run_ids"]}

value := _doc.value

reopen := value.reopen if value.reopen != null

format_refusal := refusal.build("HANDOFF_INVALID", finding.format(_doc.error)) if {
	_doc.error
} else := refusal.build("HANDOFF_INVALID", "--summary is blank") if {
	input.flags.summary
	not values.is_text(input.flags.summary)
} else := refusal.build("HANDOFF_INVALID", "the handoff must be an object with a summary") if {
	not is_object(value)
} else := refusal.build("HANDOFF_INVALID", error) if {
	error := _field_error("summary")
} else := refusal.build("HANDOFF_INVALID", $"a handoff may not have {min(reserved_keys)}: only gates judge") if {
	reserved_keys := object.keys(value) & {"claims", "gates", "verdict", "release_ready"}
	reserved_keys != set()
} else := refusal.build("REOPEN_INVALID", error) if {
	error := _field_error("reopen")
} else := refusal.build("REOPEN_INVALID", "only a probe, a reconsideration or a computation can reopen") if {
	reopen
	not current_task.task.action in {"diagnostic_probe", "reconsider", "compute"}
}

probe_refusal := refusal.build("PROBE_INVALID", error) if {
	error := _field_error("probe_ids")
} else := refusal.build("PROBE_INVALID", $"{text.show(min(unknown_ids))} is no probe of {_question}") if {
	unknown_ids := _listed_ids("probe_ids") - _probe_ids
	unknown_ids != set()
} else := refusal.build("PROBE_INVALID", $"probe_ids must name at least {min_probes} of the question's probes") if {
	min_probes := plan.questions[_question].min_probes
	count(_listed_ids("probe_ids")) < min_probes
}

run_refusal := refusal.build("RUN_MISSING", error) if {
	error := _field_error("run_ids")
} else := refusal.build("RUN_MISSING", "run_ids must name the runs that computed the question") if {
	_listed_ids("run_ids") == set()
} else := refusal.build("RUN_MISSING", $"{text.show(min(unknown_ids))} is no successful run of {_question}") if {
	unknown_ids := _listed_ids("run_ids") - _run_ids
	unknown_ids != set()
} else := refusal.build(
	"RUN_INVALIDATED",
	$"{min(invalidated_ids)} ran before an invalidation; use compute --stale",
) if {
	invalidated_ids := {id | some id in _listed_ids("run_ids"); id in runs.invalidated}
	invalidated_ids != set()
}

_question := current_task.task.question

_doc := workspace.read_with(input.flags.result_json, {"format": "json", "optional": true})

# With --summary, the handoff lists all the probes or runs of the question.
_doc := {"value": object.union({"summary": input.flags.summary}, object.filter(
	{"probe_ids": sort(_probe_ids), "run_ids": sort(_run_ids)},
	object.get(required_fields, current_task.task.action, []),
))}

_probe_ids := {probe.id | some probe in selections.probes; probe.question == _question}

_run_ids := {id | some id, receipt in runs.successful; _question in receipt.questions}

_listed_ids(field) := {id | some id in value[field]}

_field_error(field) := finding.format(min({finding.of_violation(_doc, violation) |
	some violation in schema.check("mathmod.#Handoff", value, [])
	_violation_field(violation) == field
}))

_violation_field(violation) := array.concat(violation.pointer, ["summary"])[0]
