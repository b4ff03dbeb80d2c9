package workflow.structure

import data.lib.finding
import data.workflow.lib.components
import data.workflow.lib.directories
import data.workflow.lib.inventory
import data.workflow.lib.layout
import data.workflow.lib.link_targets
import data.workflow.lib.markdown_search
import data.workflow.lib.model

# METADATA
# title: Each domain has one component
# description: Two components declare the same `domain`.
# custom:
#   strength: SHOULD
#   source: workflow-constraints
#   fix: Merge the two skills, or give each its own domain.
findings["shared-domain"] contains model.build_finding(["components", name, "domain"], message) if {
	some domain, members in _components_by_domain
	[_, first] := min(members)
	some [_, name] in members
	name != first
	message := $"{name} has the domain {text.show(domain)}, as {first} does"
}

# METADATA
# title: A virtual component has a default
# description: The base has no `SKILL.md` for it, so every child is forced to write one.
# custom:
#   strength: MUST
#   source: workflow-constraints
#   fix: Add a default skill to the base.
findings["no-default"] contains model.build_finding(["components", name], message) if {
	some name, component in model.value.components
	component.kind == "virtual"
	problem := directories.describe_mismatch(layout.base_path($"skills/{name}/SKILL.md"), "file")
	message := $"{name} is a virtual component, but {problem}"
}

# METADATA
# title: Upper layers refer to a virtual component by name
# description: >-
#   An agent file, or a Markdown file of the workflow skill, links into a directory that a child may override.
# custom:
#   strength: MUST
#   source: workflow-constraints
#   fix: Name the skill, and let it route to its own files.
findings["concrete-path"] contains finding.at_place(link, message) if {
	some file in _upper_layer_files
	some link in markdown_search.find_links(file)
	skill := link_targets.locate_in_skill(link.target).skill
	components.kinds[skill] == "virtual"
	not link_targets.is_in_skill(file, skill)
	message := $"the link to {link.target} depends on the files of the virtual component {skill}"
}

_components_by_domain[component.domain] contains [document.place(model.doc, ["components", name]).line, name] if {
	some name, component in model.value.components
	trim_space(component.domain) != ""
}

_upper_layer_files := inventory.agents | {file.real |
	some skill in inventory.workflow_skills
	some file in inventory.skill_documents[skill]
}
