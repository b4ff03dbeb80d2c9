# METADATA
# description: Formats the command lines in answers. They forward --state unless it has the default value.
package workflow.lib.commands

import data.lib.command
import data.lib.paths

state_file := paths.clean(input.flags.state)

next := command.format_decision("workflow.next", _state_args)

check := command.format(["--pack", "workflow"])

start := format_action("start", ["--operator", command.placeholder("name")])

approve_checks := format_action("approve-checks", ["--by", command.placeholder("user")])

format_action(name, args) := command.format_action($"workflow.{name}", [args, _state_args])

_state_args := [arg | state_file != ".cannbot/state.json"; some arg in ["--state", state_file]]
