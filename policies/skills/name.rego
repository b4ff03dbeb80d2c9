package skills.name

import data.library.skills.hosts
import data.skills.lib.entry

# METADATA
# title: A skill has a name
# description: "`name` is absent or empty. Below `.claude/skills/` or in a plugin, this is only a portability warning."
# custom:
#   strength: MUST
#   source: agent-skills-spec
#   fix: Set name to the name of the skill's directory.
findings.missing contains entry.at("name", "the skill has no name") if {
	not input.subject.claude_hosted
	entry.name == ""
}

# METADATA
# title: A name has at most 64 characters
# description: The length is in code points, after trimming and NFKC normalisation.
# custom:
#   strength: MUST
#   source: agent-skills-spec
#   fix: Shorten the name, and rename the directory to match.
findings["too-long"] contains entry.at("name", message) if {
	count(entry.name) > hosts.max_length.name
	message := $"the name has {count(entry.name)} characters; the limit is {hosts.max_length.name}"
}

# METADATA
# title: A name is lower-case words joined by hyphens
# description: >-
#   The name has an upper-case letter or a character that is not a letter, a number or `-`; or it
#   starts or ends with `-`, or contains `--`. Letters and numbers of any script are allowed.
# custom:
#   strength: MUST
#   source: agent-skills-spec
#   fix: Use lower-case letters and numbers with single hyphens between them, and rename the directory to match.
findings.format contains entry.at("name", $"the name {text.show(entry.name)} {_format_violation}") if _format_violation

# METADATA
# title: A name matches the skill's directory
# description: >-
#   The name matches neither the directory nor a symlink to the directory. Below `.claude/skills/`, in a
#   plugin or at the workspace root, this is only a portability warning.
# custom:
#   strength: MUST
#   source: agent-skills-spec
#   fix: Change the name or rename the directory, so that they match.
findings["directory-mismatch"] contains entry.at("name", message) if {
	not input.subject.claude_hosted
	input.subject.path != "."
	entry.has_name_mismatch
	message := $"the name {text.show(entry.name)} differs from the folder's, {text.show(entry.directory_name)}"
}

_format_violation := "has upper-case letters" if {
	lower(entry.name) != entry.name
} else := $"has the character {text.show(character)}" if {
	[character] := regex.find_n(`[^\pL\pN-]`, entry.name, 1)
} else := "has a hyphen at its start or end, or two in a row" if {
	regex.match(`^-|--|-$`, entry.name)
}
