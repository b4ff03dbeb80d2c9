# METADATA
# description: The solver code in src, and the differences between a run's recorded hashes and the current files.
package mathmod.lib.source_tree

import data.lib.paths
import data.mathmod.lib.project_files

files := project_files.files_under("src")

hashes := project_files.hash_files(files)

has_path(path) if filepath.within(paths.clean(path), "src")

has_path(path) if filepath.within(workspace.resolve(path).real, workspace.resolve("src").real)

# The paths whose hash differs from `recorded`. `directory` is the project (".") or a scratch copy of it.
changed_paths(recorded, directory) := {path |
	full_paths := {path: filepath.join(directory, path) | some path, _ in recorded; project_files.is_safe_path(path)}
	current_hashes := project_files.hash_files({full_path | some full_path in full_paths})
	some path, full_path in full_paths
	current_hashes[full_path] != recorded[path]
}

# The changed paths of receipt.code, and the files that have been added to src.
changed_code_paths(receipt, directory) := changed_paths(
	receipt.code,
	directory,
) | (present - object.keys(receipt.code)) if {
	present := {$"src/{entry.name}" |
		some entry in workspace.inventory(filepath.join(directory, "src"), project_files.ignored_globs)
	}
}
