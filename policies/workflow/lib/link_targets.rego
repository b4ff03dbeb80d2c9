# METADATA
# description: Classifies the target of a Markdown link, which need not exist.
package workflow.lib.link_targets

import data.workflow.lib.components
import data.workflow.lib.layout

# The skill whose directory is or contains `path`, as {skill, name}. `name` is relative to that directory, and may be
# "".
locate_in_skill(path) := {"skill": skill, "name": concat("/", array.slice(names, 1, count(names)))} if {
	prefix := max({prefix | some prefix in _skill_path_prefixes; startswith(path, prefix)})
	names := split(trim_prefix(path, prefix), "/")
	skill := names[0]
	_is_skill_directory(skill, count(names))
}

is_in_skill(path, skill) if locate_in_skill(path).skill == skill

is_agent_file(path) if {
	filepath.within(path, layout.base_path("agents"))
	endswith(path, ".md")
	filepath.base(path) != "README.md"
}

_skill_path_prefixes contains concat("", [layout.base_path("skills"), "/"])

_skill_path_prefixes contains concat("", [filepath.join(layout.overrides, "skills"), "/"])

_is_skill_directory(_, depth) if depth > 1

_is_skill_directory(skill, 1) if components.kinds[skill]

_is_skill_directory(skill, 1) if components.override_skills[skill]
