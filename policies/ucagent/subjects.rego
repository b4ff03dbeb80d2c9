# METADATA
# description: >-
#   Discovers the pack's subjects. A configuration is detected by its text, because it is often not valid YAML until
#   environment variables are expanded.
package ucagent.subjects

import data.lib.paths
import data.ucagent.lib.assets
import data.ucagent.lib.plugin

# A project is checked once without a workflow, as the view null, and then once for each workflow.
found contains {
	"kind": "project",
	"path": directory,
	"views": array.concat([null], project.workflows),
	"config_files": project.config_files,
	"analysis": project.analysis,
} if {
	some directory, project in _projects
}

found contains {"kind": "config", "path": candidate.real, "views": [null]} if {
	some candidate in input.candidates
	candidate.kind != "folder"
	not candidate.real in _chain_files
	not paths.is_under(candidate.real, _plugin_roots)
	_is_config(candidate)
}

# An output tree includes the contracts of nested trees. Template directories contain Jinja source, and are excluded.
found contains {"kind": "output", "path": directory, "contracts": sort(contracts), "templates": sort(templates)} if {
	some directory in {filepath.dir(path) | some path in _contracts}
	contracts := {path | some path in _contracts; filepath.within(path, directory)}
	templates := {path | some project in _projects; some path in project.templates; filepath.within(path, directory)}
}

found contains {"kind": "runtime", "path": candidate.real} if {
	some candidate in input.candidates
	regex.match(`(^|/)\.ucagent/runtime_config\.json$`, candidate.path)
}

_contracts contains filepath.join(candidate.subject, filepath.base(candidate.path)) if {
	some candidate in input.candidates
	endswith(candidate.path, "functions_and_checks.md")
	candidate.kind != "folder"
	not contains(filepath.base(candidate.path), "{{")
	not paths.is_under(candidate.path, _non_output_directories)
	not regex.match(`(^|/)(Guide_Doc|Formal_Doc)/`, candidate.path)
}

_projects[directory] := project if {
	some directory in {candidate.subject |
		some candidate in input.candidates
		_is_project_marker(filepath.base(candidate.path), candidate)
	}
	project := _project_fields with input as {"subject": {"kind": "project", "path": directory}, "root": input.root}
}

_project_fields := {
	"workflows": sort(object.keys(plugin.workflows)),
	"config_files": assets.config_files,
	"analysis": _analysis,
	"chain_files": assets.chain_files,
	"templates": {resource.entry.real | some resource in assets.valid; resource.field == "template_dir"},
	"roots": {root | root := plugin.root},
}

_analysis["owners"] := plugin.owners

_analysis["root"] := plugin.root

_analysis["resources"] := assets.declared

_chain_files contains path if {
	some project in _projects
	some path in project.chain_files
}

_plugin_roots contains root if {
	some project in _projects
	some root in project.roots
}

_non_output_directories := _plugin_roots | {filepath.join(directory, "tests") | some directory, _ in _projects}

_is_project_marker("ucagent-plugin.toml", _)

# ucagent.plugins must occur as an entry point group. The core's own project lists it as a package.
_is_project_marker("pyproject.toml", candidate) if {
	content := _read_text(candidate)
	regex.match(`(entry-points|plugins)["']?\s*\.\s*["']?ucagent\.plugins|["']ucagent\.plugins["']\s*=`, content)
}

_is_config(candidate) if regex.match(`(^|/)\.ucagent/setting\.yaml$`, candidate.path)

_is_config(candidate) if {
	regex.match(`\.ya?ml$`, candidate.path)
	_has_config_keys(concat("", ["\n", _read_text(candidate)]))
}

_has_config_keys(content) if {
	contains(content, "\nmission:")
	contains(content, "\nstage:")
}

_has_config_keys(content) if regex.match(`\n["']?stage\[|\nplugin:(?s:.*)search_paths`, content)

_read_text(candidate) := workspace.read_with(candidate.real, {"format": "text", "encoding": "lossy"}).value
