# METADATA
# description: Moves the Markdown drafts out of the scratch directory for a release, and back when it is withdrawn.
package mathmod.lib.draft_archive

import data.lib.effect
import data.lib.paths
import data.mathmod.lib.project_files

_directory := ".mathmod/.drafts"

# The first removal backs up a draft that is still archived at the same path.
build_archive_effects(drafts) := [archive_effect |
	some draft in drafts
	archived := concat("", [_directory, trim_prefix(draft, project_files.scratch_directory)])
	some archive_effect in [
		project_files.enable_backup(effect.remove_path(archived)),
		effect.copy_file(archived, draft),
		effect.remove_path(draft),
	]
]

default restore_effects := []

# The removal backs up each draft that is not restored because a newer file has its path.
restore_effects := array.concat(_restore_copies, [project_files.enable_backup(effect.remove_path(_directory))]) if {
	paths.is_directory(_directory)
}

_restore_copies := [effect.copy_file(draft, archived) |
	some archived in project_files.files_under(_directory)
	paths.is_file(archived)
	draft := concat("", [project_files.scratch_directory, trim_prefix(archived, _directory)])
	_is_path_available(draft)
]

_is_path_available(path) if {
	entry := workspace.resolve(path)
	[entry.kind, entry.real, entry.link] == ["missing", path, false]
	not project_files.blocking_ancestor(path)
}
