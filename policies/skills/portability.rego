package skills.portability

import data.skills.lib.entry
import data.skills.lib.header

# METADATA
# scope: document
# title: The file works on every host
# description: |-
#   Claude Code accepts these cases, and other hosts do not. There is one finding for each.
#
#   - A skill below `.claude/skills/` or in a plugin has no `name`, or no `description`.
#   - Such a skill, or one at the workspace root, has a name that does not match its directory.
#   - The front matter parses only when invalid YAML values are read as strings.
#   - A plugin's agent has no `description`.
#   - An agent in `.claude/agents/` has no front matter.
# custom:
#   strength: SHOULD
#   source: agent-skills-clients
#   fix: Add a description and a name that matches the directory, and quote values with special characters.
findings["host-dependent"] contains entry.at(field, $"the skill has no {field}, which only Claude Code allows") if {
	input.subject.claude_hosted
	some field in ["name", "description"]
	header.field_text(entry.front_matter, field) == ""
}

findings["host-dependent"] contains entry.at("name", message) if {
	_is_name_mismatch_allowed
	entry.has_name_mismatch
	message := concat(" ", [
		$"the name {text.show(entry.name)} differs from the folder's, {text.show(entry.directory_name)},",
		"which only some hosts allow",
	])
}

findings["host-dependent"] contains result if {
	entry.front_matter.repaired
	strict_front_matter := header.parse(entry.doc, false)
	result := header.build_parse_finding(strict_front_matter, "only some hosts can read the front matter")
}

findings["host-dependent"] contains entry.at("description", "the agent has no description") if {
	input.subject.project == false
	entry.description == ""
}

findings["host-dependent"] contains entry.in_file("the agent has no front matter") if {
	input.subject.project
	entry.front_matter.state == "absent"
}

_is_name_mismatch_allowed if input.subject.claude_hosted

_is_name_mismatch_allowed if input.subject.path == "."
