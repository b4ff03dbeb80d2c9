package testgen.do.accept

import data.lib.paths
import data.testgen.lib.changes
import data.testgen.lib.commands
import data.testgen.lib.refusals
import data.testgen.lib.run

refusal := result if {
	result := refusals.no_run
} else := refusals.build("no-snapshot", $"there is no usable snapshot at {run.snapshot_path}") if {
	not changes.snapshot
} else := refusals.build("no-change", $"the audit reports no change at or below {text.show(input.flags.path)}") if {
	_accepted_paths == set()
} else := refusals.build("source-drift", message) if {
	sources := _accepted_paths & object.keys(run.entries)
	sources != set()
	message := $"{min(sources)} is a source of this run, so a change to it needs a new run"
} else := refusals.check_writable([run.snapshot_path])

effects := [changes.build_snapshot_effect(snapshot)] if {
	remaining := json.remove(changes.snapshot, [["files", path] | some path in _accepted_paths])
	snapshot := object.union(remaining, {"files": object.filter(changes.current_digests, _accepted_paths)})
}

answer := {"accepted": sort(_accepted_paths), "command": commands.next}

_accepted_paths contains path if {
	roots := commands.parse_paths(input.flags.path)
	some changed_paths in changes.since_start
	some path in changed_paths
	paths.is_under(path, roots)
}
