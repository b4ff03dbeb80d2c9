# METADATA
# description: Evaluates the gates that a command depends on, to validate the manifest and the state file.
package workflow.lib.checks

import data.lib.command
import data.lib.finding
import data.workflow.lib.commands
import data.workflow.lib.model
import data.workflow.lib.refusals

refusal := refusals.build_from_findings("bad-manifest", _manifest_errors) if {
	_manifest_errors != []
} else := refusals.build_with_command("no-manifest", "the workflow has no manifest", init_command) if {
	not model.value
	init_command := command.format_action("workflow.init", [])
} else := refusals.build_from_findings("bad-state", [error |
	some error in _errors
	not error.rule in _completion_rule_ids
])

upstream_edits := [error | some error in _errors; error.rule == "workflow/state/upstream-edited"]

changed_checks := [error | some error in _errors; error.rule == "workflow/state/checks-changed"]

audit_errors := finding.filter_errors(gate.findings(["workflow/state"], {"state_files": [commands.state_file]}))

_completion_rule_ids := {"workflow/state/upstream-edited", "workflow/state/checks-changed"}

_manifest_errors := [error | some error in _errors; not error.path in _state_paths]

_state_paths contains path if some path in [commands.state_file, workspace.resolve(commands.state_file).real]

_errors := finding.filter_errors(gate.findings(sort(_rule_ids), {"state_files": [path | path := commands.state_file]}))

_rule_ids contains id if some id in ["workflow/manifest", "workflow/dispatch/unbounded-loop"]

_rule_ids contains id if {
	input.flags.state
	some id in ["workflow/state/invalid", "workflow/state/unknown-stage"]
}

_rule_ids contains id if {
	_may_complete_stage
	some id in _completion_rule_ids
}

_may_complete_stage if input.flags.stage

# force-accept takes its stage from the state.
_may_complete_stage if {
	input.flags.by
	input.flags.reason
}
