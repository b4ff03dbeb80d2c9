package mathmod.do.repair_plan

import data.lib.effect
import data.mathmod.lib.barrier
import data.mathmod.lib.commands
import data.mathmod.lib.defects
import data.mathmod.lib.documents
import data.mathmod.lib.errors
import data.mathmod.lib.event_log
import data.mathmod.lib.gate_defects
import data.mathmod.lib.invalidation
import data.mathmod.lib.overview
import data.mathmod.lib.plan
import data.mathmod.lib.project
import data.mathmod.lib.stages
import data.mathmod.lib.tasks

# An unreadable file is refused, because the repair plan would otherwise omit its defects.
refusal := result if {
	result := project.refusal
} else := result if {
	result := overview.refusal
} else := result if {
	result := invalidation.graph_refusal
} else := min({errors.refuse_corrupt_artifact(name) |
	some name in ["review_matrix", "deferred"]
	not documents.is_missing(name)
})

answer := object.union(_repair, {"command": _command})

effects := [effect.write_json(".mathmod/review_repair.json", _repair), event_log.append_event("repair-plan", {})]

_repair := {"items": _items, "restart": invalidation.restart_closure(_causes)}

_causes := [{"question": item.question, "from_stage": gate_defects.find_restart_stage(item.stage)} |
	some item in _items
]

_items := [item | some [_, item] in sort({[_sort_key(item), item] | some item in _open_items})]

_sort_key(item) := [item.severity, item.stage, count(item.question), item.question, item.source]

_open_items contains item if some item in defects.open_defects

_open_items contains object.union(
	object.filter(finding, ["question", "severity", "stage"]),
	{"source": finding.id},
) if {
	some finding in barrier.open_findings
}

_open_items contains object.union(task_fields, {"severity": "P0", "source": id}) if {
	some id in tasks.ids_with_status("FAILED")
	task_fields := object.filter(plan.by_id[id], ["question", "stage"])
}

_open_items contains item if some item in _gate_items

# Once every task is done, the gates are checked even if no audit has failed.
_gate_items := gate_defects.audited_items if {
	gate_defects.audited_items != set()
} else := gate_defects.build_items(stage) if {
	tasks.rows
	tasks.unfinished_phases == set()
	outcomes := gate.outcomes([stages.gate_id(name) | some name in stages.names], {})
	stage := [name | some name in stages.names; outcomes[stages.gate_id(name)].status == "fail"][0]
}

default _command := null

_command := commands.format_action("invalidate", [
	"--question", first.question,
	"--from-stage", _causes[0].from_stage,
	"--reason", $"{first.severity} {first.source}",
]) if {
	first := _items[0]
}
