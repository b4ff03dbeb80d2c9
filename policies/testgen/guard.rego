# METADATA
# description: Restricts what an agent may write and remove, from the scan until the run is closed.
package testgen.guard

import data.library.testgen.protocol
import data.testgen.lib.files
import data.testgen.lib.ownership
import data.testgen.lib.run

denials contains {"code": code, "message": message} if {
	some write in input.writes
	code := _denial_code(write)
	message := $"{write.path} {_denial_messages[code]}. `evaluate ask testgen.next` gives the next command."
}

# With no file pending or running, a command that the hook cannot parse is allowed.
idle if {
	not _is_unfinished
	denials == set()
}

# The code that denies writing `path` while a run is unfinished. It is undefined if the write is allowed.
write_denial_code(path, role) := "outside" if {
	not files.is_in_test_dirs(path)
} else := code if {
	code := _state_denial_code(path, role)
} else := "user-file" if {
	_is_existing_user_file(files.resolve_path(path))
} else := "main-writes-tests" if {
	role == "main"
	endswith(lower(files.resolve_path(path)), ".py")
}

# The code that denies removing the existing `path` while a run is open. It is undefined if the removal is allowed.
removal_denial_code(path, role) := "outside" if {
	_resolve_parent(path) != "."
	not split(_resolve_parent(path), "/")[0] in {"test", ".test"}
} else := code if {
	code := _state_denial_code(path, role)
} else := "run-state" if {
	some state_path in [run.path, run.shards_path("state_shards"), run.shards_path("bug_shards")]
	_is_ancestor_or_self(path, state_path)
} else := "user-file" if {
	some name in _removed_paths(_resolve_parent(path))
	not _is_written_by_run(name)
}

is_overlapping(path, other) if _is_ancestor_or_self(path, other)

is_overlapping(path, other) if _is_ancestor_or_self(other, path)

# Before init, only the baseline is protected. Once every file is finished, the user's files may be edited again.
_denial_code(write) := "outside" if {
	_is_git_directory_change(write)
	files.exists(run.path)
} else := "baseline" if {
	not files.exists(run.path)
	write.op in {"write", "remove"}
	files.exists(run.baseline_path)
	_is_ancestor_or_self(write.path, run.baseline_path)
} else := code if {
	write.op == "write"
	files.exists(run.path)
	not _has_matching_pattern(write.path, protocol.ignored)
	code := _hook_write_denial_code(write.path)
} else := code if {
	write.op == "remove"
	files.exists(run.path)
	files.exists(write.path)
	not _is_disposable(write.path)
	code := removal_denial_code(write.path, _role) with run.state as _read_process_to_depth(3)
}

_hook_write_denial_code(path) := "outside" if {
	not files.is_in_test_dirs(path)
	_is_unfinished
} else := code if {
	code := _state_denial_code(path, _role) with run.state as _read_process_to_depth(2)
} else := code if {
	code := write_denial_code(path, _role) with run.state as _read_process_to_depth(2)
	_is_unfinished
}

_state_denial_code(path, role) := "baseline" if {
	_is_ancestor_or_self(path, run.baseline_path)
} else := "engine-owned" if {
	_is_restricted_role(role)
	some owned_path in _action_owned_paths
	is_overlapping(path, owned_path)
}

_is_unfinished if {
	files.exists(run.path)
	not _is_finished
}

_is_finished if {
	entries := _read_process_to_depth(3).files
	every entry in entries {
		run.is_finished(entry)
	}
}

_is_ancestor_or_self(outer, inner) if filepath.within(files.resolve_path(inner), files.resolve_path(outer))

_is_restricted_role(_) if run.is_managed

_is_restricted_role("sub")

_action_owned_paths := array.flatten([
	[run.path, run.snapshot_path, ".test/.written.json", ".test/.backups"],
	[path | some path in run.output_paths],
	sort(run.claim_dirs),
	[run.shards_path(name) | some name in ["raw", "run_results", "task_envelopes", "closed"]],
])

# The guard needs only the top levels of the process file, and a depth limit avoids converting the rest.
_read_process_to_depth(depth) := workspace.read_with(run.path, {"depth": depth}).value if files.exists(run.path)

_role := "sub" if {
	input.subagent
} else := input.role

# The audit does not check .git, so only the guard protects the history.
_is_git_directory_change(write) if {
	write.op in {"write", "remove"}
	_is_in_git_directory(write.path)
	not files.is_in_test_dirs(write.path)
	not endswith(write.path, ".lock")
}

_is_in_git_directory(path) if ".git" in split(lower(path), "/")

_is_disposable(path) if _has_matching_pattern(path, protocol.caches)

_is_disposable(path) if {
	_is_in_git_directory(path)
	endswith(path, ".lock")
}

_has_matching_pattern(path, patterns) if {
	some pattern in patterns
	glob.match($"{pattern}/**", ["/"], $"/{path}/")
}

_is_existing_user_file(path) if _is_in_snapshot(path)

# Outside the run's directories, a file that appeared during the run may be the user's too.
_is_existing_user_file(path) if {
	files.exists(path)
	not filepath.within(path, files.generated_dir)
	not ownership.is_run_path(path)
	not path in _test_paths
}

_test_paths contains files.clean_path(entry.test_path) if some entry in _read_process_to_depth(3).files

_is_in_snapshot(path) if {
	startswith(path, "test/")
	files.exists(path)
	workspace.read_with(run.snapshot_path, {"optional": true}).value.files[path]
}

_is_written_by_run(path) if ownership.is_run_path(path)

_is_written_by_run(path) if {
	filepath.within(path, files.generated_dir)
	filepath.base(path) in {"conftest.py", "__init__.py"}
	not _is_in_snapshot(path)
}

# Resolves symlinks except in the last component, since a removal deletes a symlink and not its target.
_resolve_parent(path) := filepath.join(files.resolve_path(filepath.dir(cleaned)), filepath.base(cleaned)) if {
	cleaned := files.clean_path(path)
} else := path

_removed_paths(path) := [file.path | some file in workspace.inventory(path, protocol.caches)] if {
	entry := workspace.resolve(path)
	[entry.kind, entry.link] == ["folder", false]
} else := [path]

_denial_messages := {
	"outside": "is outside test/ and .test/, and a run may change nothing else; record a defect in the source as a bug",
	"baseline": "is or contains the baseline, which is read-only during a run",
	"engine-owned": "is written only by the actions of `evaluate do testgen`",
	"run-state": "is or contains the state of a run that is not closed, which only the user may remove",
	"user-file": "is or contains a file that the run is not known to have written; leave it, or ask the user",
	"main-writes-tests": "is for a sub-agent to write; `evaluate do testgen.prepare-shard` creates its task",
}
