# METADATA
# description: Classifies a directory by the workflow files that it contains.
package workflow.lib.directories

import data.lib.paths

manifest_name := "cannbot-workflow.yaml"

state_file_pattern := `^\.cannbot/([^/]+/)?state\.json$`

# It is undefined for a directory that is not part of a workflow.
classify(directory) := "declared" if {
	has_entry(filepath.join(directory, manifest_name))
} else := "base" if {
	paths.is_file(filepath.join(directory, "AGENTS.md"))
	some agents_directory in ["agents", ".claude/agents"]
	paths.is_directory(filepath.join(directory, agents_directory))
	names := subdirectory_names(filepath.join(directory, "skills"))
	strings.any_prefix_match(names, "repo-")
	some name in names
	endswith(name, "-workflow")
	paths.is_file(filepath.join(directory, $"skills/{name}/SKILL.md"))
} else := "child" if {
	paths.is_directory(filepath.join(directory, "agent/skills"))
	_is_initialized(directory)
} else := "run" if {
	find_state_files(directory) != set()
}

find_state_files(directory) := {path |
	state_dir := filepath.join(directory, ".cannbot")
	some name in (subdirectory_names(state_dir) | {"."})
	path := filepath.join(state_dir, $"{name}/state.json")
	has_entry(path)
}

subdirectory_names(directory) := {filepath.base(entry.path) |
	some entry in workspace.list(directory)
	entry.kind == "folder"
}

# Unlike paths.is_present, it accepts a dangling symlink, so that the gates report it.
has_entry(path) if paths.is_present(path)

has_entry(path) if workspace.resolve(path).link

# A message that says why `path` is not of `expected_kind`. It is undefined if it is.
describe_mismatch(path, expected_kind) := $"{path} {descriptions[actual_kind]}" if {
	actual_kind := workspace.resolve(path).kind
	actual_kind != expected_kind
	descriptions := {
		"missing": "does not exist",
		"outside": "leads out of the workflow's folder",
		"file": "is a file",
		"folder": "is a folder",
		"special": "is a pipe or a device",
	}
}

_is_initialized(directory) if paths.is_directory(filepath.join(directory, ".cannbot"))

_is_initialized(directory) if paths.is_file(filepath.join(directory, "agent/init.sh"))
