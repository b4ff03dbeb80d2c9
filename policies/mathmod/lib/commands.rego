# METADATA
# description: Formats the command lines in answers, which are run in the caller's working directory.
package mathmod.lib.commands

import data.lib.command

format_decision(name, args) := command.format_decision($"mathmod.{name}", args)

format_action(name, args) := command.format_action($"mathmod.{name}", args)

format_check(stage) := command.format(["--gate", $"mathmod/{stage}"])

resume := format_decision("resume", [])

init := format_action("init", placeholder_flags(["contest", "year", "problem", "questions"]))

# The arguments --NAME <NAME> for each of `names`, whose values the caller must provide.
placeholder_flags(names) := [arg | some name in names; some arg in [$"--{name}", command.placeholder(name)]]
