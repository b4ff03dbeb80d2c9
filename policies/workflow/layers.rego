package workflow.layers

import data.lib.finding
import data.workflow.lib.components
import data.workflow.lib.inventory
import data.workflow.lib.layout
import data.workflow.lib.link_targets
import data.workflow.lib.markdown_search
import data.workflow.lib.model

# METADATA
# title: A skill does not name its callers
# description: >-
#   Outside fenced blocks, a plain skill's `SKILL.md` names the workflow skill, `PM` or a role. A role without a
#   hyphen counts only in capitals or as a code span.
# custom:
#   strength: SHOULD
#   source: workflow-constraints
#   fix: Describe what the skill does, not who uses it.
findings["skill-names-caller"] contains finding.at_place(match, message) if {
	some skill in inventory.plain_skills
	file := inventory.entry_files[skill]
	matches := union({
		markdown_search.find_words(file, _caller_names),
		markdown_search.find_code_spans(file, components.agent_roles),
	})
	match := markdown_search.first_match(matches)
	message := $"the skill {skill} names {match.needle}, which is above it"
}

# METADATA
# title: An agent does not refer to stages
# description: >-
#   Outside fenced blocks, an agent file names the workflow skill, a checkpoint such as `CP2` or `state.json`,
#   or has a stage's id as a code span.
# custom:
#   strength: SHOULD
#   source: workflow-constraints
#   fix: Describe the role's task, and leave the order of stages to the workflow.
findings["agent-knows-stage"] contains finding.at_place(match, message) if {
	some file in inventory.agents
	match := markdown_search.first_match(union({
		markdown_search.find_words(file, inventory.workflow_skills | _find_checkpoints(file)),
		markdown_search.find_code_spans(file, object.keys(model.stage_index)),
		markdown_search.find_substrings(file, markdown_search.read_text(file), {"state.json"}),
	}))
	message := $"the agent names {match.needle}, which is the workflow's business"
}

# METADATA
# title: A doc does not link to skills or agents
# description: A doc, other than a migration's `guide`, links into a skill's directory or to an agent file.
# custom:
#   strength: SHOULD
#   source: workflow-constraints
#   fix: Remove the link, and let the skill point to the doc.
findings["doc-names-upper"] contains finding.at_place(link, $"the doc links up to {link.target}") if {
	some file in (inventory.docs - _migration_guides)
	some link in markdown_search.find_links(file)
	_is_skill_or_agent(link.target)
}

# METADATA
# scope: document
# title: Skills and agents do not link to their peers' internals
# description: >-
#   A plain skill links to a file of another skill other than its `SKILL.md`, or an agent file links to another.
# custom:
#   strength: SHOULD
#   source: workflow-constraints
#   fix: Refer to the peer by name, and do not link to its files.
findings["peer-internals"] contains finding.at_place(link, message) if {
	some skill in inventory.plain_skills
	some file in inventory.skill_documents[skill]
	_has_outward_path(markdown_search.read_text(file.real))
	not file.real in inventory.docs
	some link in markdown_search.find_links(file.real)
	peer := link_targets.locate_in_skill(link.target)
	peer.skill != skill
	not peer.name in {"", "SKILL.md"}
	not link_targets.is_in_skill(file.real, peer.skill)
	message := $"the skill {skill} links to {peer.name} inside the skill {peer.skill}"
}

findings["peer-internals"] contains finding.at_place(link, $"the agent links to another, {link.target}") if {
	some file in inventory.agents
	some link in markdown_search.find_links(file)
	link.target != file
	link_targets.is_agent_file(link.target)
}

_caller_names := union({
	inventory.workflow_skills,
	{"PM"},
	{role | some role in components.agent_roles; contains(role, "-")},
	{upper(role) | some role in components.agent_roles},
})

_find_checkpoints(file) := {word | some word in regex.find_n(`CP[0-9]+`, markdown_search.read_text(file), -1)}

_migration_guides contains workspace.resolve(layout.base_path(migration.guide)).real if {
	some migration in model.value.migrations
}

# A fast path that avoids parsing most files. A link to another skill contains "../" or starts at the root.
_has_outward_path(content) if {
	some fragment in ["../", "/skills/"]
	contains(content, fragment)
}

_is_skill_or_agent(path) if link_targets.locate_in_skill(path)

_is_skill_or_agent(path) if link_targets.is_agent_file(path)
