# METADATA
# description: Checks that files can be written and removed without leaving the workspace or following a symlink.
package ucagent.lib.destinations

import data.ucagent.lib.active_plugins
import data.ucagent.lib.answers
import data.ucagent.lib.display_paths
import data.ucagent.lib.layers

# Returns the destination errors. Each argument is a set of workspace-relative paths (see
# active_plugins.relativize_path). The directories in guarded must contain no symlink.
check_paths(written, removed, guarded) := [_workspace_error] if {
	_workspace_error
} else := sort(union({
	{_build_error(name, "is outside the workspace") | some name in outside},
	{_build_symlink_error(name) | some name in traversed; workspace.resolve(active_plugins.resolve_path(name)).link},
	{_build_symlink_error(name) | some directory in (guarded - outside); some name in _find_symlinks(directory)},
	{_build_error(name, "is not a file") | some name in files; _has_other_kind(name, "file")},
	{_build_error(name, "is not a folder") | some name in directories; _has_other_kind(name, "folder")},
	{_build_error(name, "would be both a file and a folder") | some name in (written & directories)},
})) if {
	outside := _select_outermost({name | some name in ((written | removed) | guarded); _is_outside(name)})
	files := {name | some name in (written | removed); not _is_outside(name)}
	directories := {directory | some name in (written & files); some directory in filepath.ancestors(name)}
	traversed := {prefix |
		some name in (files | guarded)
		not _is_outside(name)
		some prefix in _collect_path_prefixes(name)
	}
}

_workspace_error := answers.build_error("destination", message) if {
	message := $"the workspace {display_paths.format(layers.workspace_path)} cannot be a folder"
	some path in _collect_path_prefixes(layers.workspace_path)
	entry := workspace.resolve(path)
	entry.kind != "folder"
	[entry.kind, entry.link] != ["missing", false]
}

_collect_path_prefixes(name) := {prefix | some prefix in array.concat([name], filepath.ancestors(name)); prefix != "."}

_is_outside(name) if regex.match(`^(/|\.\.(/|$))`, name)

_select_outermost(names) := {name | some name in names; count(_collect_path_prefixes(name) & names) == 1}

# A path behind a symlink is skipped, because the symlink error already covers it.
_has_other_kind(name, kind) if {
	entry := workspace.resolve(active_plugins.resolve_path(name))
	not entry.link
	entry.real == entry.path
	not entry.kind in {kind, "missing", "outside"}
}

_find_symlinks(directory) := [filepath.join(directory, file.name) |
	entry := workspace.resolve(active_plugins.resolve_path(directory))
	[entry.kind, entry.real] == ["folder", entry.path]
	some file in workspace.inventory(entry.path, [])
	file.target != null
]

_build_error(name, reason) := answers.build_error("destination", $"{name} {reason}")

_build_symlink_error(name) := answers.build_error("destination-symlink", $"{name} in the workspace is a symbolic link")
