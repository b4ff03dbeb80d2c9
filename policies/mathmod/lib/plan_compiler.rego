# METADATA
# description: Compiles the planning files into a plan.
package mathmod.lib.plan_compiler

import data.library.mathmod.task_kinds
import data.mathmod.lib.dependencies
import data.mathmod.lib.documents
import data.mathmod.lib.errors
import data.mathmod.lib.plan
import data.mathmod.lib.planning
import data.mathmod.lib.project

refusal := errors.refuse_on_errors(
	"PLANNING_INPUT_INVALID",
	[finding | some finding in _findings; finding.path in _source_paths],
)

questions[question] := object.union(plan.band_requirements(risk.band), {"risk_score": risk.score}) if {
	some question, risk in planning.risks
}

tasks := [_build_task(question, kind) |
	some question in _question_order
	some kind in task_kinds
	_is_planned(question, kind)
]

_source_paths := {documents.file_path(name) | some name in array.concat(["project"], plan.input_files)}

# The S1 rules report nothing if project.yaml is invalid, so the S0 rules are evaluated in that case.
_findings := gate.findings(["mathmod/s0/file-missing", "mathmod/s0/schema"], {}) if {
	not project.doc
} else := gate.findings(ids, {}) if {
	names := ["file-missing", "schema", "question-missing", "question-unknown", "graph-cycle", "signature-value"]
	ids := [$"mathmod/s1/{name}" | some name in names]
}

_question_order := graph.ordered(project.questions, dependencies.upstream)

_is_planned(_, kind) if not kind.probing

_is_planned(question, _) if questions[question].risk_band != "low"

_build_task(question, kind) := object.union(object.filter(kind, ["role", "action", "stage"]), {
	"task_id": _task_id(question, kind.action),
	"question": question,
	"risk_band": questions[question].risk_band,
	"depends_on": array.concat(
		[_task_id(question, _previous_action(question, kind)) | kind.action != "anchor"],
		[_task_id(other, _prerequisite_actions[kind.action]) |
			some other in project.sort_questions(_prerequisite_questions(question, kind.action) - {question})
		],
	),
})

_task_id(question, action) := $"{question}:{kind.role}:{action}" if {
	some kind in task_kinds
	kind.action == action
}

_previous_action(question, kind) := planned_kinds[i - 1].action if {
	planned_kinds := [candidate | some candidate in task_kinds; _is_planned(question, candidate)]
	some i, candidate in planned_kinds
	candidate == kind
}

# Maps each action to the action of other questions that it depends on.
_prerequisite_actions := {
	"strategy": "anchor",
	"compute": "compute",
	"write": "write",
	"attack": "write",
	"accept": "accept",
}

# The questions whose tasks this task depends on. The closing (last) question's tasks complete the shared files.
_prerequisite_questions(question, action) := dependencies.upstream[question] if {
	action in {"strategy", "compute"}
} else := {_closing_question} if {
	action == "attack"
} else := {other | some other in _question_order} if {
	action in {"write", "accept"}
	question == _closing_question
} else := set()

_closing_question := _question_order[count(_question_order) - 1]
