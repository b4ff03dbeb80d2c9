package skills.agent

import data.skills.lib.entry
import data.skills.lib.header
import data.skills.lib.identity

# METADATA
# scope: document
# title: An agent's front matter is valid
# description: The front matter is unclosed, or is not a mapping even when invalid YAML values are read as strings.
# custom:
#   strength: TECHNICAL_CONSTRAINT
#   source: claude-code-agents
#   fix: 'Write each field once, as key: value, between two lines of ---.'
findings["invalid-frontmatter"] contains entry.in_file("the front matter is never closed") if {
	entry.front_matter.state == "unclosed"
}

findings["invalid-frontmatter"] contains entry.parse_finding

# METADATA
# title: A project's agent has a name and a description
# description: >-
#   An agent in `.claude/agents/` has front matter in which `name` or `description` is absent, empty or
#   not a string. The name need not match the file name.
# custom:
#   strength: TECHNICAL_CONSTRAINT
#   source: claude-code-agents
#   fix: Add the field to the front matter, as a string.
findings["missing-field"] contains entry.at(field, $"the agent has no {field}") if {
	input.subject.project
	entry.front_matter.state == "valid"
	some field in ["name", "description"]
	not _has_non_empty_field(field)
}

# METADATA
# title: Agents that load together have different names
# description: >-
#   Two agents below one `agents` directory have the same name. Each but the first in path order is reported.
# custom:
#   strength: SHOULD
#   source: claude-code-agents
#   fix: Rename one of them.
findings["duplicate-name"] contains duplicate if some duplicate in identity.duplicate_findings

_has_non_empty_field(field) if header.field_text(entry.front_matter, field) != ""
