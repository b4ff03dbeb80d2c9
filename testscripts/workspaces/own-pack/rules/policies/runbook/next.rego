package runbook.ask.next

refusal := {"error": "ALL_DONE", "message": "no step is left"} if _open == []

answer := {"step": _open[0].id}

_open := [step |
	some step in workspace.read("runbook.yaml").value.steps
	not step.done
	step.owner == object.get(input.flags, "owner", step.owner)
]
