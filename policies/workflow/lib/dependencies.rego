# METADATA
# description: The dependency graph of the stages.
package workflow.lib.dependencies

import data.workflow.lib.model

# For each stage's id, the ids that must be completed first.
prerequisites[stage.id] := (producers | checks) | accepted if {
	some i, stage in model.stages
	producers := {model.stages[j].id | some name in stage.inputs; some j in model.producer_indexes[name]; j < i}
	checks := {model.stages[j].id | some id in producers; some j in acceptor_indexes[id]; j < i}
	accepted := {id | some id in stage.accepts; model.stage_index[id]}
}

# For each stage's id, the ids after which it is due. A stage that rewrites an earlier stage's output also waits for
# the earlier stages that write, read or accept it.
predecessors[stage.id] := prerequisites[stage.id] | users if {
	some i, stage in model.stages
	users := {model.stages[j].id |
		some name in stage.outputs
		min(model.producer_indexes[name]) < i
		some j in _user_indexes[name]
		j < i
	}
}

_user_indexes[name] contains i if {
	some i, stage in model.stages
	accepted_outputs := [name | some id in stage.accepts; some name in model.stage_by_id(id).outputs]
	some name in array.flatten([stage.inputs, stage.outputs, accepted_outputs])
}

# The indexes of the check stages that accept each stage.
acceptor_indexes[id] contains i if {
	some i, stage in model.stages
	some id in stage.accepts
}

# The ids of `target` and of every stage that transitively depends on it.
affected_stages(target) := graph.reachable(_dependants, {target})

# Every stage needs an entry, or graph.reachable would omit it.
_dependants[id] contains id if some id, _ in prerequisites

_dependants[prerequisite] contains id if {
	some id, prerequisite_ids in prerequisites
	some prerequisite in prerequisite_ids
}
