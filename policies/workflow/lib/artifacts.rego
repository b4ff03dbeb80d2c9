# METADATA
# description: The paths, files and digests of a run's artifacts.
package workflow.lib.artifacts

import data.lib.paths
import data.workflow.lib.directories
import data.workflow.lib.model

expand_operator(template, operator) := replace(template, "{operator}", operator)

# The artifact `name` in the run of `operator`.
resolve_artifact(name, operator) := object.union(artifact, {
	"path": expand_operator(artifact.path, operator),
	"clean_path": expand_operator(artifact.clean_path, operator),
	"operator": operator,
}) if {
	artifact := model.artifacts[name]
}

resolve_artifacts(names, operator) := {name: resolve_artifact(name, operator) | some name in names}

# The paths of all artifacts that a stage outputs in the run of `operator`.
resolve_output_paths(operator) := {resolve_artifact(name, operator).clean_path |
	some name, _ in model.producer_indexes
}

# The digest of each artifact in `resolved`, by name. Shared and missing artifacts have none.
compute_digests(resolved) := {name: digest |
	some name, artifact in resolved
	not artifact.shared
	digest := compute_digest(artifact)
	digest != null
}

compute_digest(artifact) := _hash_file(artifact.clean_path) if {
	not artifact.is_directory
} else := crypto.sha256(json.marshal(hash_files(artifact))) if {
	paths.is_directory(artifact.clean_path)
} else := null

# The digest of each of an artifact's files, by path. An output that is nested in a directory has its own digest.
hash_files(artifact) := {artifact.clean_path: _hash_file(artifact.clean_path)} if {
	not artifact.is_directory
} else := {path: [digests[entry.path], entry.target] | some path, entry in entries} if {
	nested := {path |
		some path in resolve_output_paths(artifact.operator)
		artifact.clean_path in filepath.ancestors(path)
	}
	entries := {path: entry |
		some entry in _find_files(artifact.clean_path)
		path := filepath.join(artifact.clean_path, entry.name)
		not paths.is_under(path, nested)
	}
	digests := workspace.digests([entry.path | some entry in entries], "sha256")
}

# A message that says why `artifact` is not a deliverable. It is undefined if it is one.
describe_problem(artifact) := problem if {
	problem := directories.describe_mismatch(artifact.clean_path, {true: "folder", false: "file"}[artifact.is_directory])
} else := $"{artifact.path} contains no file, except for empty files, caches and files that git ignores" if {
	artifact.is_directory
	every entry in _find_files(artifact.clean_path) {
		workspace.size(entry.path) == 0
	}
} else := $"{artifact.path} is empty" if {
	not artifact.is_directory
	compute_digest(artifact) == crypto.sha256("")
} else := $"{artifact.path} cannot be read" if {
	not artifact.is_directory
	compute_digest(artifact) == null
}

has_overlap(path, other_path) if paths.is_under(path, {other_path})

has_overlap(path, other_path) if paths.is_under(other_path, {path})

_hash_file(path) := workspace.digests([path], "sha256")[path]

_find_files(directory) := [entry |
	paths.is_directory(directory)
	real := workspace.resolve(directory).real
	some entry in git.inventory(real, _skipped_globs, git.ignore_rules(real, _skipped_globs))
	not regex.match(directories.state_file_pattern, entry.path)
]

_skipped_globs := [
	".cannbot", "**/.git", "**/.DS_Store", "**/.cache", "**/node_modules", "**/.venv", "**/.tox",
	"**/__pycache__", "**/*.pyc", "**/.{pytest,mypy,ruff}_cache", "**/.hypothesis", "**/.coverage",
]
