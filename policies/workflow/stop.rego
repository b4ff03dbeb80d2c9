package workflow.stop

import data.workflow.lib.model
import data.workflow.lib.run_state

# The agent may stop only if every open run is waiting for a person.
waits if {
	count(_open_states) > 0
	every state in _open_states {
		_is_waiting_for_person(state)
	}
}

_open_states contains run.state if {
	some run in run_state.valid_runs
	run_state.compute_status(run.state) != "done"
}

_is_waiting_for_person(state) if state.blocked

_is_waiting_for_person(state) if {
	every stage in run_state.due_stages(state) {
		model.roles[stage.role].external
	}
}
