package mathmod.s9

import data.lib.finding
import data.mathmod.lib.documents
import data.mathmod.lib.exit_status
import data.mathmod.lib.values

# METADATA
# title: The validator runs and replies
# description: >-
#   The validator cannot start, times out, exits with a non-zero code, prints anything other than its reply, or returns
#   the wrong nonce. Only "audit" and "finalize" run it.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: >-
#     Have it read the request from standard input, and print one JSON object with that request's "nonce" and the
#     "checks".
findings["validator-failed"] contains finding.in_file(_script, $"the validator failed: {_failure}") if _failure

# METADATA
# scope: document
# title: The validator checks each expected pair once
# description: Only "audit" and "finalize" run it.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Return exactly one check for each item of the request's "expected_pairs".
findings["validator-coverage"] contains finding.in_file(_script, message) if {
	checked := [_checked_pair(check) | some check in _checks]
	_checks
	some pair in _expected
	check_count := count([1 | some other in checked; other == pair])
	check_count != 1
	message := $"the validator checks {_format_pair(pair)} {check_count} times"
}

findings["validator-coverage"] contains finding.in_file(_script, message) if {
	some check in _checks
	not _checked_pair(check) in _expected
	message := $"the validator checks {_format_pair(check)}, which was not asked for"
}

# METADATA
# title: The validator accepts each pair, with evidence
# description: >-
#   A check's "passed" is not true, its "artifact_sha256" is not the file's hash, or its "observed" is blank or not a
#   string. Only "audit" and "finalize" run the validator.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: >-
#     Correct the results if the constraint is violated. Otherwise have the validator hash the file that it reads, and
#     report what it observed.
findings["validator-rejected"] contains violation if {
	some check in _checks
	_checked_pair(check) in _expected
	violation := _rejection_finding(check, _script, _job.hashes[check.artifact_path])
}

# METADATA
# title: The validator has been run
# description: A check runs none of the project's code.
# custom:
#   strength: HEURISTIC
#   source: mathmod-pipeline
#   fix: Run "evaluate do mathmod.audit".
findings["validator-not-run"] contains finding.in_file(path, "the validator was not run") if {
	not input.audit
	path := documents.file_path("independent_acceptance")
}

# An audit passes its run of the validator as input.validation, which is {job, nonce, outcome}.
_job := input.validation.job

_script := _job.argv[1]

_expected := {pair | some pair in _job.request.expected_pairs}

_reply := document.parse(input.validation.outcome.stdout, {"format": "json"})

_failure := failure if {
	failure := exit_status.failure_reason(input.validation.outcome, input.validation.nonce)
} else := $"it did not print one JSON object: {_reply.error.message}" if {
	_reply.error
} else := $"its reply is malformed: {violation.message}" if {
	violation := schema.check("mathmod.#ValidatorReply", _reply.value, [])[0]
} else := "its reply does not have the nonce of this request" if {
	_reply.value.nonce != input.validation.nonce
}

_checks := _reply.value.checks if not _failure

_checked_pair(check) := object.filter(check, ["constraint_id", "artifact_path"])

_format_pair(check) := $"{text.show(check.constraint_id)} on {text.show(check.artifact_path)}"

_rejection_finding(check, script, hash) := finding.in_file(check.artifact_path, message) if {
	not check.passed == true
	observed := text.show(object.get(check, "observed", null))
	message := $"the validator does not pass {_format_pair(check)}; it observed {observed}"
} else := finding.in_file(script, $"the check of {_format_pair(check)} does not have that file's hash") if {
	object.get(check, "artifact_sha256", "") != hash
} else := finding.in_file(script, $"the check of {_format_pair(check)} has no text under \"observed\"") if {
	not values.is_text(object.get(check, "observed", null))
}
