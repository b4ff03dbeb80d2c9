# METADATA
# description: Decides, from the gates' findings, whether a source's evidence is valid enough to settle it.
package testgen.lib.acceptance

import data.testgen.lib.commands
import data.testgen.lib.files
import data.testgen.lib.refusals
import data.testgen.lib.run
import data.testgen.lib.shards

build_refusal(source) := object.union(_evidence_refusal(source), {"command": commands.format_run_tests(source)})

# The run result is tested first, which avoids compiling the gates when there is none.
is_ready_to_settle(source) if {
	files.exists(run.artifact_paths(source).run_result)
	not _evidence_refusal(source)
}

# The entry fields that a successful verification resets. A rate limit is kept, since it throttles later claims.
reset_fields(source) := {"attempt_count": 0} if {
	run.entries[source].last_error_category == "rate_limit"
} else := {"attempt_count": 0, "last_error_category": null}

_evidence_refusal(source) := refusals.build("environment", $"the tests of {source} could not be run: {cause}") if {
	result := shards.read_run_result(run.artifact_paths(source).run_result).value
	result.return_code == 4
	cause := object.get(result, "error", "a tool is missing")
} else := refusals.build_from_findings("bad-evidence", $"{source} cannot be settled", findings) if {
	findings := array.concat(_drift_errors(source), _evidence_errors(source))
}

_evidence_errors(source) := [error |
	some error in refusals.gate_errors(["shard", "cases", "evidence", "status"], {"item": source, "needs_raw": true})
	_is_blocking_rule(error.rule)
]

_drift_errors(source) := [error |
	some error in refusals.gate_errors(["boundary"], {})
	error.rule == "testgen/boundary/source-drift"
	error.path == source
] if {
	files.drifted_paths({source: run.entries[source].file_md5}) != set()
} else := []

# The other rules of these gates check a source's status, which settling has yet to assign.
_is_blocking_rule(rule) if rule in {"testgen/status/blocker-invalid", "testgen/status/iterations-exceeded"}

_is_blocking_rule(rule) if {
	not startswith(rule, "testgen/status/")
	not rule in {"testgen/evidence/run-broken", "testgen/evidence/not-measured"}
}
