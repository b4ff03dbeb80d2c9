# METADATA
# description: Builds the effects that write an output file, whose path a flag may set.
package testgen.lib.outputs

import data.testgen.lib.changes
import data.testgen.lib.files

# If `write_effect` replaces an empty file or an earlier output, its path is also removed from the snapshot. Otherwise
# the audit would report it as modified.
build_effects(write_effect, if_foreign) := array.concat(
	[object.union(write_effect, {"if_foreign": if_foreign})],
	[changes.build_snapshot_effect(remaining) |
		path := write_effect.path
		startswith(path, "test/")
		path in object.keys(changes.snapshot.files)
		remaining := json.remove(changes.snapshot, [["files", path]])
	],
)

# The `if_foreign` of a JSON output. The action owns `default_path`, which is
# a file or a directory. Elsewhere, `keys` identify an earlier output.
choose_if_foreign(path, default_path, keys) := "discard" if {
	filepath.within(files.resolve_path(path), default_path)
} else := "backup" if {
	has_keys(path, keys)
} else := "refuse"

has_keys(path, keys) if {
	value := workspace.read_with(files.workspace_path(path), {"format": "json", "optional": true}).value
	is_object(value)
	keys - object.keys(value) == set()
}
