package testgen.do.verify_artifacts

import data.testgen.lib.acceptance
import data.testgen.lib.commands
import data.testgen.lib.process_update
import data.testgen.lib.refusals
import data.testgen.lib.run

refusal := result if {
	result := refusals.not_running
} else := refusals.check_effects(effects)

effects := [process_update.build_effect({refusals.source_path: _entry_change}, {})]

answer := {
	"verified": true,
	"source_path": refusals.source_path,
	"artifacts": object.filter(_artifact_paths, _artifact_kinds),
	"attempt_count_reset": true,
	"command": commands.format_action("settle", ["--file", refusals.source_path]),
} if {
	_findings == []
} else := {
	"verified": false,
	"source_path": refusals.source_path,
	"missing_artifacts": _missing_kinds,
	"invalid_artifacts": [kind |
		some kind in _artifact_kinds
		not kind in _missing_kinds
		_violated_rules(kind) != set()
	],
	"findings": _findings,
	"previous_status": "running",
	"new_status": input.flags.on_missing,
	"last_error_category": "no_artifact",
	"command": commands.next,
}

_artifact_kinds := ["run_result", "state_shard", "bug_shard"]

_artifact_paths := run.artifact_paths(refusals.source_path)

_findings := array.concat(_shard_errors, _timestamp_errors)

_shard_errors := refusals.artifact_errors(refusals.source_path, object.filter(_artifact_paths, _artifact_kinds))

_timestamp_errors := [error |
	some error in refusals.gate_errors(["evidence"], {"item": refusals.source_path})
	error.rule == "testgen/evidence/predates-claim"
]

_violated_rules(kind) := {error.rule | some error in _findings; error.path == _artifact_paths[kind]}

_missing_kinds := [kind | some kind in _artifact_kinds; "testgen/shard/artifact-missing" in _violated_rules(kind)]

_entry_change := acceptance.reset_fields(refusals.source_path) if {
	_findings == []
} else := object.union(
	{"pending": {"status": "pending"}, "abandoned": run.exhausted_fields}[input.flags.on_missing],
	{"last_error_category": "no_artifact", "last_error_at": input.now},
)
