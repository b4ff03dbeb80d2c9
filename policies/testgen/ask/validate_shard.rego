package testgen.ask.validate_shard

import data.testgen.lib.commands
import data.testgen.lib.files
import data.testgen.lib.refusals
import data.testgen.lib.shards

answer := {
	"valid": _findings == [],
	"rules": refusals.rule_ids(_findings),
	"findings": _findings,
	"cases": count([case | some case in shards.all_cases(shards.read_state(_shard_paths.state_shard).value)]),
	"bugs": count([bug | some bug in shards.read_bugs(_shard_paths.bug_shard)]),
	"command": commands.next,
}

failed if _findings != []

_shard_paths[kind] := files.clean_path(input.flags[kind]) if some kind in ["state_shard", "bug_shard"]

# With an empty source path, only the format rules apply.
_findings := refusals.artifact_errors("", _shard_paths)
