# METADATA
# description: Builds the pack's refusals, all of which have `ok` set to false.
package workflow.lib.refusals

import data.lib.finding
import data.lib.refusal
import data.workflow.lib.commands

build(code, message) := object.union(refusal.build(code, message), {"ok": false})

# A refusal that includes the command line to run next.
build_with_command(code, message, command_line) := object.union(
	refusal.build_with_command(code, message, command_line),
	{"ok": false},
)

# `cause` is a finding or a parse error.
build_from_finding(code, cause) := build(code, finding.format(cause))

# A refusal that quotes the first of `findings`. It is undefined if `findings` is empty.
build_from_findings(code, findings) := build_with_command(code, message, commands.check) if {
	message := concat("", [finding.format(findings[0]), _format_remainder(count(findings) - 1)])
}

_format_remainder(0) := ""

_format_remainder(remaining) := $" (and {remaining} more)" if remaining > 0
