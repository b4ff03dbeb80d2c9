package core.rule

# METADATA
# title: Every rule evaluates without an error
# description: >-
#   A builtin failed, two values conflicted, a result was malformed, or evaluation timed out. The rule has not checked
#   the subject, so the gate cannot pass. The other rules still run.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: evaluate
#   fix: Correct the rule, or the value in this file that it did not expect.
findings.error contains object.union(failure, {"message": $"{failure.rule} failed: {failure.message}"}) if {
	some failure in input.failures
}
