# METADATA
# description: The graph of the stages, with their loops and a run's progress, in the format of a report's diagram.
package workflow.lib.diagram

import data.workflow.lib.dependencies
import data.workflow.lib.model
import data.workflow.lib.run_state

build_diagram(title, state) := {
	"title": title,
	"nodes": [_build_node(state, stage) | some stage in model.stages],
	"edges": array.concat(_forward_edges, [edge |
		some stage in model.stages
		some target in stage.targets
		model.stage_index[target]
		edge := {"from": stage.id, "to": target, "loop": true, "label": _format_rounds(state, stage)}
	]),
} if {
	model.value
}

# The state of a run that has not started.
empty_state := run_state.normalize_state({"completed_stages": []})

format_mermaid(diagram) := concat("\n", array.flatten([
	"flowchart LR",
	[$`  s{i}["{_escape_label(node.id)}<br>{_escape_label(node.caption)}"]:::{node.status}` |
		some i, node in diagram.nodes
	],
	[$"  s{model.stage_index[edge.from]} {_format_arrow(edge)} s{model.stage_index[edge.to]}" |
		some edge in diagram.edges
	],
	"  classDef pass stroke:#17753a,stroke-width:2px",
	"  classDef active stroke:#1d5fc2,stroke-width:4px",
	"  classDef fail stroke:#c0262d,stroke-width:4px",
	"  classDef pending stroke:#a3abb8",
	"",
]))

_format_arrow(edge) := $`-. "{edge.label}" .->` if edge.loop

_format_arrow(edge) := "-->" if not edge.loop

# Mermaid's entity codes keep a label from being parsed as syntax, Markdown or HTML.
_escape_label(label) := strings.replace_n(_entities, regex.replace(label, `\p{Cc}+`, " "))

_entities := {
	`"`: "#34;", "#": "#35;", "$": "#36;", "%": "#37;", "&": "#38;", "*": "#42;", ":": "#58;",
	"<": "#60;", ">": "#62;", `\`: "#92;", "_": "#95;", "`": "#96;",
}

_build_node(state, stage) := {"id": stage.id, "caption": $"{stage.role}{suffix}", "status": status} if {
	[status, suffix] := _classify_stage(state, stage)
}

_classify_stage(state, stage) := ["pass", ", accepted by force"] if {
	state.forced[stage.id]
} else := ["pass", ", completed"] if {
	stage.id in state.completed_stages
} else := ["fail", ", paused"] if {
	state.blocked.at == stage.id
} else := ["active", ", due"] if {
	state.operator
	run_state.compute_status(state) in {"work", "check"}
	run_state.is_due(state, stage)
} else := ["pending", ""]

_format_rounds(state, stage) := $"{run_state.rounds_used(state, stage.id)} of {limit} rounds" if {
	limit := run_state.round_limit(state, stage.id)
} else := "no limit"

# An edge that a longer path implies is omitted.
_forward_edges := [{"from": id, "to": stage.id, "loop": false} |
	some stage in model.stages
	direct := dependencies.predecessors[stage.id]
	parents := {parent | some id in direct; some parent in dependencies.predecessors[id]}
	some id in (direct - graph.reachable(dependencies.predecessors, parents))
]
