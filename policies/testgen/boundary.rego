package testgen.boundary

import data.lib.finding
import data.testgen.lib.changes
import data.testgen.lib.files
import data.testgen.lib.run
import data.testgen.lib.run_finding

# METADATA
# title: The baseline is unchanged
# description: It does not match the process file's `baseline_md5`, or has changed since the `--reference` revision.
# custom:
#   strength: MUST
#   source: testgen-skill
#   fix: Restore the baseline. The user changes thresholds with evaluate do testgen.configure.
findings["baseline-modified"] contains run_finding.in_file(run.baseline_path, "the baseline has been changed") if {
	files.exists(run.baseline_path)
	_is_baseline_modified
}

# METADATA
# title: The sources match the baseline
# description: A source is missing or does not match its `file_md5`. Differences in line endings are ignored.
# custom:
#   strength: MUST
#   source: testgen-skill
#   fix: If you changed the source, undo your change. Otherwise leave it, and ask the user to start a new run.
findings["source-drift"] contains run_finding.in_file(source, message) if {
	message := "the source differs from the baseline's; restore it, or rerun the init stage"
	some source in files.drifted_paths({path: entry.file_md5 | some path, entry in run.entries})
}

# METADATA
# title: No user file is modified
# description: >-
#   A file or symlink differs from the snapshot that `init` took, or from the `--reference` revision. That includes
#   the files that were in `test/` before the run.
# custom:
#   strength: MUST
#   source: testgen-skill
#   fix: >-
#     If you changed it, undo your change.
#     Otherwise leave it, and ask the user to run evaluate do testgen.accept --path PATH.
findings["outside-modified"] contains run_finding.in_file(path, "this was changed during the run") if {
	some path in changes.since_start.modified
}

# METADATA
# title: No file is created outside test/ and .test/
# description: >-
#   A file or symlink is not in the snapshot or the revision. Caches, virtual environments and files that git ignored
#   at `init` are exempt.
# custom:
#   strength: MUST
#   source: testgen-skill
#   fix: >-
#     Leave it, since it may be the user's.
#     Tell the user, who can keep it with evaluate do testgen.accept --path PATH.
findings["outside-created"] contains run_finding.in_file(path, "this was created during the run") if {
	some path in changes.since_start.created
}

# METADATA
# title: No user file is removed
# description: A file or symlink in the snapshot or the revision no longer exists. That includes those in `test/`.
# custom:
#   strength: MUST
#   source: testgen-skill
#   fix: If the user did that, ask them to run evaluate do testgen.accept --path PATH. Otherwise restore it.
findings["outside-removed"] contains run_finding.in_file(path, "this was removed during the run") if {
	some path in changes.since_start.removed
}

# METADATA
# title: A managed run has a snapshot
# description: >-
#   There is no valid snapshot and no `--reference`, so modified, created and removed files cannot be detected.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: testgen-pack
#   fix: Restore it, or check with --reference REV.
findings["snapshot-missing"] contains run_finding.in_file(run.snapshot_path, "the run has no usable snapshot") if {
	run.is_managed
	not changes.since_start
	not changes.snapshot_doc.error
}

# METADATA
# title: A run by the original scripts has a reference revision
# description: The run has no snapshot, and `--reference` is not set.
# custom:
#   strength: SHOULD
#   source: testgen-pack
#   fix: Check with --reference REV, the git revision from before the run.
findings.unchecked contains run_finding.in_file(run.path, "writes outside test/ and .test/ are not checked") if {
	run.state
	not run.is_managed
	not changes.reference
}

# METADATA
# scope: document
# title: A run's own paths are below test/ or .test/
# description: >-
#   `shards_root` is neither `.test` nor below one of these directories, or an entry's `test_path` is outside both.
# custom:
#   strength: MUST
#   source: testgen-skill
#   fix: Restore the process file.
findings["path-outside"] contains finding.at(run.doc, ["shards_root"], message) if {
	run.state
	not run.is_valid_shards_root(run.shards_root)
	message := $"shards_root, {text.show(run.shards_root)}, is outside test/ and .test/"
}

findings["path-outside"] contains run_finding.at_entry(source, "test_path", message) if {
	some source, entry in run.entries
	not files.is_in_test_dirs(entry.test_path)

	# regal ignore:non-loop-expression
	message := "has its tests outside test/ and .test/"
}

# METADATA
# title: No symlink resolves outside the run's directories
# description: A symlink among the generated tests or the shards resolves to a path outside `test/` and `.test/`.
# custom:
#   strength: MUST
#   source: testgen-skill
#   fix: Ask the user to replace the symlink with a copy of its target.
findings["link-escape"] contains run_finding.in_file(path, $"the link leads to {text.show(file.target)}") if {
	some path, file in _generated_files
	file.target != null
	not files.is_in_test_dirs(path)
}

# METADATA
# title: No file is a placeholder
# description: >-
#   A generated file contains only whitespace, `{}`, `[]` or `pass`. Heartbeats, bug shards, `__init__.py` and
#   `.gitkeep` are exempt.
# custom:
#   strength: SHOULD
#   source: testgen-skill
#   fix: If you wrote it, add its content. Otherwise leave it.
findings.placeholder contains run_finding.in_file(path, "the file holds nothing") if {
	some path, file in _generated_files
	file.size <= 512
	file.target == null
	not filepath.base(path) in {"__init__.py", ".gitkeep"}
	not filepath.dir(path) in {run.shards_path("heartbeats"), run.shards_path("bug_shards")}
	trim_space(files.read_text(path)) in {"", "{}", "[]", "pass"}
}

# METADATA
# title: No tool caches are left in the root
# description: >-
#   `.pytest_cache` or `.coverage` exists in the root, as it does after pytest is run directly.
# custom:
#   strength: HEURISTIC
#   source: testgen-skill
#   fix: Run tests only with evaluate do testgen.run.
findings["tool-litter"] contains run_finding.in_file(name, $"{name} is left in the repository's root") if {
	run.state
	some name in [".pytest_cache", ".coverage"]
	files.exists(name)
}

_is_baseline_modified if files.drifted_paths({run.baseline_path: run.state.baseline_md5}) != set()

_is_baseline_modified if run.baseline_path in changes.since_reference.modified

_generated_files := {path: file |
	run.state
	some directory in {files.generated_dir, run.shards_root}
	run.is_valid_shards_root(directory)
	some file in workspace.inventory(files.workspace_path(directory), ["**/__pycache__"])
	path := $"{directory}/{file.name}"
}
