# METADATA
# description: Classifies candidates as skills, agents, manifests and hook files, each identified by its real path.
package skills.subjects

import data.lib.paths
import data.skills.lib.header

# A skill's fields, besides its directory and entry file:
#   - folder_names: the names of its directory and of the symlinks to it.
#   - claude_hosted: whether it is below .claude/skills/ or in a plugin.
#   - plugin: the root of the nearest enclosing plugin, as an array of at most one item.
#   - foreign: the paths in its directory that are not checked as part of it.
found contains {
	"kind": "skill",
	"path": directory,
	"file": file,
	"folder_names": names,
	"claude_hosted": _is_claude_hosted(file),
	"plugin": array.slice(_enclosing_plugins(file), 0, 1),
	"foreign": object.get(_excluded_paths, directory, set()),
} if {
	some [directory, file, _] in _entry_files
	not file in _sample_files
	names := _directory_names[file]
}

# `project` is true for an agent in .claude/agents/, and `folders` has the agents directories that contain it.
found contains {"kind": "agent", "path": file, "file": file, "project": in_project, "folders": directories} if {
	some file, directories in _agent_directories
	in_project := file in _project_agent_files
}

found contains {"kind": "plugin", "path": root} if some root in _plugin_roots

found contains {"kind": "marketplace", "path": candidate.subject} if {
	some candidate in _candidates_by_name["marketplace.json"]
}

found contains {"kind": "hooks", "path": candidate.real, "plugin": root} if {
	some candidate in _candidates_by_name["hooks.json"]
	root := workspace.resolve(filepath.ancestors(candidate.path)[1]).real
	root in _plugin_roots
}

found contains {"kind": "hooks", "path": candidate.real} if {
	some name in ["settings.json", "settings.local.json"]
	some candidate in _candidates_by_name[name]
	not _is_valid_without_hooks(workspace.read_with(candidate.real, {"optional": true}))
}

found contains {"kind": "flat-file", "path": candidate.real} if {
	some candidate in _other_markdown_candidates
	candidate.kind == "file"
	regex.match(`(^|/)\.(claude|agents)/skills/[^/]+$`, candidate.path)
	filepath.base(candidate.path) != "README.md"
}

found contains {"kind": "dangling-link", "path": candidate.real} if {
	some candidate in input.candidates
	candidate.kind == "missing"
	regex.match(`(^|/)skills(/[^/]+)?$`, candidate.path)
}

# The keys are base names in lower case.
_candidates_by_name := grouping.by_key([[lower(filepath.base(candidate.path)), candidate] |
	some candidate in input.candidates
	candidate.kind != "folder"
])

# The Markdown files that are not named SKILL.md in any letter case.
_other_markdown_candidates contains candidate if {
	some name, candidates in _candidates_by_name
	name != "skill.md"
	endswith(name, ".md")
	some candidate in candidates
}

_plugin_roots contains candidate.subject if some candidate in _candidates_by_name["plugin.json"]

_enclosing_plugins(file) := [ancestor | some ancestor in filepath.ancestors(file); ancestor in _plugin_roots]

default _is_claude_hosted(_) := false

_is_claude_hosted(file) if contains(filepath.join(input.root, file), "/.claude/skills/")

_is_claude_hosted(file) if _enclosing_plugins(file) != []

# A settings file with a parse error stays a subject, so that the error is reported.
_is_valid_without_hooks(settings) if {
	not settings.error
	not _has_hooks_key(settings.value)
}

_has_hooks_key(value) if {
	is_object(value)
	"hooks" in object.keys(value)
}

# Each entry file as [skill directory, real path, name of its parent before symlinks are resolved].
_entry_files contains [_skill_directory(candidate), candidate.real, _parent_name(candidate)] if {
	some candidate in _candidates_by_name["skill.md"]
	_is_entry_file(candidate)
}

_is_entry_file(candidate) if {
	filepath.base(candidate.path) == "SKILL.md"
} else if {
	paths.is_missing(filepath.join(candidate.subject, "SKILL.md"))
	_is_probable_skill(candidate)
}

_is_probable_skill(candidate) if regex.match(`(^|/)skills/[^/]+/[^/]+$`, filepath.join(input.root, candidate.path))

_is_probable_skill(candidate) if {
	header.field_text(header.parse_candidate(candidate.real), "name") == _parent_name(candidate)
}

_parent_name(candidate) := filepath.base(filepath.dir(filepath.join(input.root, candidate.path)))

# An entry file that is a symlink to another entry file belongs to the target's skill.
_skill_directory(candidate) := filepath.dir(candidate.real) if {
	candidate.link
	lower(filepath.base(candidate.real)) == "skill.md"
} else := candidate.subject

_directory_names := grouping.by_key([[file, name] |
	some [directory, file, parent_name] in _entry_files
	some name in [parent_name, filepath.base(filepath.join(input.root, directory))]
])

_skill_directories contains directory if some [directory, _, _] in _entry_files

# Each skill inside another, as [outer skill directory, inner skill directory, inner entry file].
_nested_skills contains [outer, directory, file] if {
	some [directory, file, _] in _entry_files
	some outer in filepath.ancestors(directory)
	outer in _skill_directories
}

# Entry files that are resources of the outer skill, which no host loads as skills.
_sample_files contains file if {
	some [outer, directory, file] in _nested_skills
	some name in ["assets", "references", "scripts", "templates", "examples"]
	filepath.within(directory, filepath.join(outer, name))
}

# By skill directory: the directories of nested skills, and the entry files of nested skills and samples.
_excluded_paths := grouping.by_key(array.concat(
	[[outer, directory] | some [outer, directory, file] in _nested_skills; not file in _sample_files],
	[[outer, file] | some [outer, _, file] in _nested_skills],
))

# Each Markdown file below a directory named "agents", as [candidate, that directory].
_agent_candidates contains [candidate, directory] if {
	some candidate in _other_markdown_candidates
	some directory in filepath.ancestors(candidate.path)
	filepath.base(directory) == "agents"
}

_is_project_agents_directory(directory) if endswith(filepath.join(input.root, directory), "/.claude/agents")

_project_agent_files contains candidate.real if {
	some [candidate, directory] in _agent_candidates
	_is_project_agents_directory(directory)
	filepath.base(candidate.path) != "README.md"
}

# The agents directories of each agent, by its real path.
_agent_directories := grouping.by_key([[candidate.real, directory] |
	some [candidate, directory] in _agent_candidates
	_is_agent(candidate, directory)
])

_agent_roots := _plugin_roots | {"."}

_is_agent(candidate, directory) if {
	_is_project_agents_directory(directory)
	candidate.real in _project_agent_files
}

_is_agent(candidate, directory) if {
	not _is_project_agents_directory(directory)
	workspace.resolve(filepath.dir(directory)).real in _agent_roots
	every ancestor in filepath.ancestors(workspace.resolve(directory).real) {
		not ancestor in _skill_directories
	}
	not header.parse_candidate(candidate.real).state == "absent"
}
