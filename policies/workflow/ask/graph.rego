package workflow.ask.graph

import data.workflow.lib.checks
import data.workflow.lib.diagram
import data.workflow.lib.run

refusal := checks.refusal

answer := {"ok": true, "status": run.status, "mermaid": diagram.format_mermaid(diagram.build_diagram("", _state))}

_state := state if {
	state := run.state
} else := diagram.empty_state
