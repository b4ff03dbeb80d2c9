# METADATA
# description: Detects changes to the user's files since the run started.
package testgen.lib.changes

import data.library.testgen.protocol
import data.testgen.lib.files
import data.testgen.lib.owned_effect
import data.testgen.lib.ownership
import data.testgen.lib.run

reference := input.reference if input.reference != ""

snapshot_doc := files.read_document(run.snapshot_path, "json") if run.state

snapshot := files.valid_document(snapshot_doc, "testgen.#Snapshot").value

# The snapshot of a run that starts now. No ignore rule applies to a source, or hides the generated tests' directory.
new_snapshot := {
	"created_at": input.now,
	"process": run.path,
	"ignore_rules": object.remove(_current_rules, ["exceptions"]),
	"files": _hash_files([file | some file in inventory; not ownership.is_run_path(file.name)]),
} if {
	inventory := _build_inventory(_current_rules, array.flatten([
		_current_rules.exceptions,
		sort(object.keys(run.entries)),
		files.generated_dir,
	]))
}

# The current md5 or symlink target of each file that the snapshot's ignore rules do not exclude.
current_digests := _hash_files([file | some file in _inventory; _is_compared(file.name)])

since_reference := git.changes(files.root, reference) if run.state

# The changed paths as {modified, created, removed}. It is undefined without a snapshot or a --reference.
since_start := _filter_changes(object.union(since_reference, {"created": created})) if {
	reference
	created := array.concat(since_reference.created, _newly_ignored_paths)
} else := _filter_changes({
	"modified": (symlinks | files.drifted_paths(object.filter(snapshot.files, differing))),
	"created": object.keys(current_digests) - object.keys(snapshot.files),
	"removed": object.keys(snapshot.files) - object.keys(current_digests),
}) if {
	differing := {path | some path, md5 in snapshot.files; current_digests[path] != md5}
	symlinks := {path | some path in differing; _is_link(path)}
}

build_snapshot_effect(value) := owned_effect.write_json(run.snapshot_path, value)

_excluded_patterns := array.concat([".test"], protocol.ignored)

_current_rules := git.ignore_rules(files.root, _excluded_patterns)

_build_inventory(rules, exceptions) := git.inventory(
	files.root, _excluded_patterns,
	object.union(rules, {"exceptions": exceptions}),
)

# A snapshot without ignore_rules contains the ignored files too.
_inventory := _build_inventory(object.get(snapshot, "ignore_rules", {}), sort(object.keys(snapshot.files)))

# New files that git omits only because of a rule that was added during the run.
_newly_ignored_paths := [file.name |
	snapshot.ignore_rules
	unignored := {other.name | some other in _build_inventory(_current_rules, _current_rules.exceptions)}
	some file in _inventory
	not file.name in unignored
	not snapshot.files[file.name]
]

_hash_files(inventory) := object.union(
	{path: _md5_or_unreadable(md5) | some path, md5 in files.compute_md5s(regular_files)},
	{file.name: concat("", ["link:", file.target]) | some file in inventory; file.target != null},
) if {
	regular_files := {file.name | some file in inventory; file.target == null}
}

_md5_or_unreadable(null) := "unreadable"

_md5_or_unreadable(md5) := md5 if md5 != null

_is_link(path) if startswith(current_digests[path], "link:")

_is_compared(path) if not _is_test_path(path)

_is_compared(path) if snapshot.files[path]

_is_test_path(path) if split(path, "/")[0] == "test"

# A run may create files below test/, but not modify or remove those that existed before it.
_filter_changes(changes) := {
	"modified": {path | some path in changes.modified; _is_protected(path)},
	"created": {path | some path in changes.created; _is_protected(path); not _is_test_path(path)},
	"removed": {path | some path in changes.removed; _is_protected(path)},
}

_is_protected(path) if {
	not ownership.is_run_path(path)
	every pattern in protocol.ignored {
		not glob.match($"{pattern}/**", ["/"], $"/{path}/")
	}
}
