# METADATA
# description: The stored plan. Fields that an older plan omits are derived from its task ids.
package mathmod.lib.plan

import data.lib.finding
import data.lib.objects
import data.lib.refusal as refusals
import data.library.mathmod.task_kinds
import data.mathmod.lib.commands
import data.mathmod.lib.documents
import data.mathmod.lib.values

is_missing if documents.is_missing("execution_plan")

refusal := refusals.build_with_command("NO_PLAN", "there is no plan", commands.resume) if {
	is_missing
} else := refusals.build_with_command(
	"PLAN_CORRUPT",
	finding.format(min(error_findings)),
	commands.format_action("plan", []),
)

# The tasks in plan order, each with the fields of its kind. Undefined unless the plan is valid.
tasks := _tasks if {
	_doc
	error_findings == set()
}

by_id := {task.task_id: task | some task in tasks}

# The direct dependents of each task.
dependents := {id: {task.task_id | some task in tasks; some dependency in task.depends_on; dependency == id} |
	some id, _ in by_id
}

closing_question := tasks[count(tasks) - 1].question

questions[question] := objects.merge_shallow(band_requirements(band), stored) if {
	some question in {task.question | some task in tasks}
	stored := object.get(_doc.value, ["questions", question], {})
	band := object.get(stored, "risk_band", _implied_band(question))
}

band_requirements(band) := {
	"risk_band": band,
	"strategy_width": {"min": min_width, "max": max_width},
	"min_probes": min_probes,
} if {
	[min_width, max_width, min_probes] := {"low": [1, 1, 0], "medium": [2, 3, 1], "high": [3, 5, 2]}[band]
}

freeze_task_id(question) := id if {
	id := $"{question}:ANALYST:reconsider"
	by_id[id]
} else := $"{question}:ANALYST:strategy"

# The hash of each planning file, by name. A file that does not parse has no entry.
input_digests := {name: values.hash_value(documents.read_optional(name).value) | some name in input_files}

input_files := ["question_graph", "problem_signature", "ambiguity_registry", "assumption_ledger"]

default is_stale := false

is_stale if object.get(_doc.value, "planning_inputs", null) != input_digests

stale_message := "a planning file has changed since the plan was made" if is_stale

error_findings contains documents.load_error("execution_plan") if not is_missing

error_findings contains _build_task_finding(
	i,
	"task_id",
	$"{text.show(stored.task_id)} is no task id, such as Q1:ANALYST:anchor",
) if {
	count(_implied_fields) != count(_dependencies)
	some i, stored in _doc.value.tasks
	not _implied_fields[stored.task_id]
}

error_findings contains violation if {
	count(_ids) != count(_dependencies)
	some violation in documents.duplicate_id_findings(_doc, "tasks", "task_id")
}

error_findings contains _build_task_finding(i, field, message) if {
	some i, stored in _doc.value.tasks
	explicit := object.filter(stored, ["question", "role", "action", "stage"])
	not object.subset(_implied_fields[stored.task_id], explicit)
	some field, value in explicit
	value != _implied_fields[stored.task_id][field]
	message := $"{field} is {text.show(value)}, which contradicts {stored.task_id}"
}

error_findings contains _build_task_finding(
	i,
	"depends_on",
	$"{stored.task_id} depends on the unknown task {text.show(dependency)}",
) if {
	some i, stored in _doc.value.tasks
	some dependency in stored.depends_on
	not _dependencies[dependency]
}

error_findings contains _build_task_finding(i, "depends_on", $"{id} depends on itself, directly or not") if {
	count(graph.ordered(_ids, _dependencies)) < count(_ids)
	some i, id in _ids
	id in graph.reachable(_dependencies, _dependencies[id])
}

_doc := documents.read_valid("execution_plan")

_ids := [stored.task_id | some stored in _doc.value.tasks]

# If an id is duplicated, the last task is used.
_dependencies := object.union_n([{stored.task_id: stored.depends_on} | some stored in _doc.value.tasks])

_kinds := {[kind.role, kind.action]: kind | some kind in task_kinds}

_implied_fields := {id: object.union(_kinds[[role, action]], {"question": question}) |
	some id in _ids
	[question, role, action] := split(id, ":")
	regex.match(`^Q[1-9][0-9]*$`, question)
}

_tasks := [object.union(stored, _implied_fields[stored.task_id]) | some stored in _doc.value.tasks]

_implied_band(question) := band if {
	band := [task.risk_band | some task in tasks; task.question == question][0]
} else := "medium" if {
	by_id[$"{question}:PROBER:diagnostic_probe"]
} else := "low"

_build_task_finding(i, field, message) := finding.at(_doc, ["tasks", i, field], message)
