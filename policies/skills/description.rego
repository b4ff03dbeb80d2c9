package skills.description

import data.library.skills.hosts
import data.skills.lib.entry

# METADATA
# title: A skill has a description
# description: >-
#   `description` is absent or empty. Below `.claude/skills/` or in a plugin, this is only a
#   portability warning.
# custom:
#   strength: MUST
#   source: agent-skills-spec
#   fix: Say what the skill does and when to use it.
findings.missing contains entry.at("description", "the skill has no description") if {
	input.subject.claude_hosted == false
	entry.description == ""
}

# METADATA
# title: A description has at most 1024 characters
# description: The length is in code points, after trimming, so a block scalar's final newline does not count.
# custom:
#   strength: MUST
#   source: agent-skills-spec
#   fix: Shorten it, and move the detail into the body.
findings["too-long"] contains entry.at("description", message) if {
	entry.is_skill
	length := count(entry.description)
	length > hosts.max_length.description
	message := $"the description has {length} characters; the limit is {hosts.max_length.description}"
}

# METADATA
# title: A description is not truncated by a YAML comment
# description: >-
#   An unquoted description in an entry or agent file has a space, `#` and then a word, as in
#   `posted in #exports`. YAML drops the rest of the line. `C#` and ` # note` are allowed.
# custom:
#   strength: SHOULD
#   source: host-reports
#   fix: Put the description in quotes.
findings["cut-by-comment"] contains entry.at("description", message) if {
	entry.front_matter.state == "valid"
	pattern := `(?m)^description:(?:[ \t]+[^\s"'|>\[{].*?)?[ \t](#\S.*)`
	[[_, comment]] := regex.find_all_string_submatch_n(pattern, entry.front_matter.block, 1)
	is_string(entry.description)
	message := $"YAML drops {text.show(comment)} from the description"
}
