package workflow.report

import data.workflow.lib.diagram
import data.workflow.lib.model
import data.workflow.lib.run_state

diagrams := [diagram.build_diagram($"Stages of {model.value.name}", diagram.empty_state)] if {
	count(run_state.valid_runs) == 0
} else := [diagram.build_diagram(title, run.state) |
	some run in run_state.valid_runs
	title := $"Stages of {model.value.name}: {run.state.operator}"
]
