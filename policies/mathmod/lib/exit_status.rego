# METADATA
# description: Determines whether a process run failed.
package mathmod.lib.exit_status

# Undefined if `outcome` belongs to the run that received `nonce` and the process exited with code 0.
failure_reason(outcome, nonce) := "the outcome belongs to another run" if {
	outcome.nonce != nonce
} else := outcome.error if {
	outcome.ending != "exited"
} else := $"it exited with {outcome.exit_code}{_format_last_stderr_line(outcome.stderr)}" if {
	outcome.exit_code != 0
}

_format_last_stderr_line(stderr) := $", saying {text.show(line)}" if {
	line := array.reverse(split(trim_space(stderr), "\n"))[0]
	line != ""
} else := ""
