# METADATA
# description: The entry file of the subject, which is a skill's SKILL.md or an agent's Markdown file.
package skills.lib.entry

import data.lib.finding
import data.skills.lib.header

is_skill if input.subject.kind == "skill"

doc := workspace.read_with(input.subject.file, {"format": "markdown", "encoding": "utf-8"})

# Only Claude Code parses leniently. An agent has no claude_hosted field, because no other host loads it.
front_matter := header.parse(doc, object.get(input.subject, "claude_hosted", true))

# `name` and `description` are undefined unless the front matter is valid, so that a syntax error is reported once.
name := text.nfkc(header.field_text(front_matter, "name"))

description := header.field_text(front_matter, "description")

directory_name := filepath.base(filepath.join(input.root, input.subject.path))

# The name matches neither the skill's directory nor a symlink to that directory.
has_name_mismatch if {
	name != ""
	every candidate in input.subject.folder_names {
		text.nfkc(trim_space(candidate)) != name
	}
}

# The finding for front matter that is closed but invalid.
parse_finding := header.build_parse_finding(front_matter, "the front matter cannot be read")

# A finding at the key of `field`, or on line 1 if the field is absent.
at(field, message) := finding.at(front_matter.doc, [field], message) if {
	field in object.keys(front_matter.fields)
} else := in_file(message)

# A finding about the whole entry file.
in_file(message) := finding.in_file(input.subject.file, message)
