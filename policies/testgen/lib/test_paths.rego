# METADATA
# description: Chooses each source's test path at init, so that no sub-agent overwrites a user's file.
package testgen.lib.test_paths

import data.testgen.lib.files
import data.testgen.lib.history
import data.testgen.lib.run

choose_path(source, slug, baseline_path) := baseline_path if {
	not files.exists(baseline_path)
} else := path if {
	path := _restarted_entries[source].test_path
} else := path if {
	path := history.last_process.files[source].test_path
	is_unedited(slug, path)
} else := baseline_path if {
	is_unedited(slug, baseline_path)
} else := baseline_path if {
	_is_unmeasured_draft(source, slug, baseline_path)
} else := files.unused_path(trim_suffix(baseline_path, ".py"), ".py")

_restarted_entries := entries if {
	process_path := files.clean_path(object.get(input.flags, "output", run.path))
	entries := run.entries with input.flags.process as process_path
}

# The file has the md5 that an earlier run last recorded.
is_unedited(slug, path) if {
	record := workspace.read_with(_record_path(slug), {"optional": true}).value
	files.drifted_paths({path: record.md5[path]}) == set()
}

# A sub-agent's state shard lists the file, and no test run of it was recorded.
_is_unmeasured_draft(source, slug, path) if {
	not files.exists(_record_path(slug))
	shard := workspace.read_with($"{history.shards_root}/state_shards/{slug}.json", {"optional": true}).value
	object.get(shard.files[source], "test_path", path) == path
}

_record_path(slug) := $"{history.shards_root}/raw/{slug}/run.json"
