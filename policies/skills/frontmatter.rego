package skills.frontmatter

import data.lib.finding
import data.lib.frontmatter
import data.library.skills.hosts
import data.skills.lib.entry
import data.skills.lib.header

# METADATA
# title: The entry file starts with front matter
# description: Line 1 is not `---`. This includes an empty file, and a blank line, comment or heading before the block.
# custom:
#   strength: MUST
#   source: agent-skills-spec
#   fix: Start the file with a line of ---, the name and description, and another line of ---.
findings.missing contains entry.in_file(frontmatter.format_missing_block(entry.doc)) if {
	entry.is_skill
	entry.front_matter.state == "absent"
}

# METADATA
# title: The front matter is closed
# description: No line after the opening `---` is a closing `---`.
# custom:
#   strength: MUST
#   source: agent-skills-spec
#   fix: Add a line of --- after the last field.
findings.unclosed contains entry.in_file(frontmatter.format_missing_block(entry.doc)) if {
	entry.is_skill
	entry.front_matter.state == "unclosed"
}

# METADATA
# title: The front matter is a YAML mapping
# description: >-
#   The block does not parse, has a duplicate key, or is a list or a scalar. For a skill below
#   `.claude/skills/` or in a plugin, invalid YAML values are first retried as strings.
# custom:
#   strength: MUST
#   source: agent-skills-spec
#   fix: 'Write each field once, as key: value, and put a value with special characters in quotes.'
findings["invalid-yaml"] contains entry.parse_finding if entry.is_skill

# METADATA
# scope: document
# title: The first line is exactly the opening delimiter
# description: >-
#   An entry or agent file starts with a byte order mark, or has spaces after its opening `---`.
#   Some loaders silently ignore such a file. CRLF line endings are allowed.
# custom:
#   strength: SHOULD
#   source: host-reports
#   fix: Save the file as UTF-8 without a byte order mark, with only --- on line 1.
findings["fragile-delimiter"] contains entry.in_file("the file starts with a byte order mark") if {
	entry.doc.value.byte_order_mark
}

findings["fragile-delimiter"] contains entry.in_file("the opening \"---\" has white space after it") if {
	entry.front_matter.state != "absent"
	entry.doc.value.front_matter.opening != "---"
}

# METADATA
# title: Each field has the expected type
# description: >-
#   `name`, `description` or `compatibility` is a list or a mapping, often through an unquoted
#   `[...]` or `{...}`; or `metadata` is neither a mapping nor empty.
# custom:
#   strength: MUST
#   source: agent-skills-spec
#   fix: Put strings in quotes, and write metadata as indented keys and values.
findings["field-type"] contains finding.of_violation(entry.front_matter.doc, violation) if {
	entry.is_skill
	some violation in schema.check("skills.#FrontMatter", entry.front_matter.fields, [])
}

# METADATA
# title: A compatibility note has 1 to 500 characters
# description: "`compatibility` is present, and is empty or longer than 500 characters."
# custom:
#   strength: MUST
#   source: agent-skills-spec
#   fix: Shorten the field, or remove it if there is nothing to say.
findings["compatibility-length"] contains entry.at("compatibility", message) if {
	entry.is_skill
	"compatibility" in object.keys(entry.front_matter.fields)
	length := count(header.field_text(entry.front_matter, "compatibility"))
	not _is_valid_compatibility_length(length)
	message := $"compatibility has {length} characters; it must have 1 to {hosts.max_length.compatibility}"
}

# METADATA
# title: A known field is spelled as hosts expect
# description: >-
#   A key differs from a known field only in letter case, `-` or `_`, or is `user-invokable`.
#   Hosts ignore it. Any other unknown key is allowed.
# custom:
#   strength: SHOULD
#   source: host-reports
#   fix: Use the known spelling.
findings["misspelled-field"] contains finding.with_fix(result, finding.rename_to(field)) if {
	entry.is_skill
	some key, _ in entry.front_matter.fields
	not key in hosts.fields
	field := _known_fields[_normalize_key(key)]
	result := entry.at(key, $"hosts ignore the key {text.show(key)}; the field is \"{field}\"")
}

_is_valid_compatibility_length(length) if {
	length > 0
	length <= hosts.max_length.compatibility
}

# The correct spelling of each field, by normalized key.
_known_fields[_normalize_key(field)] := field if some field in hosts.fields

_known_fields[_normalize_key(misspelling)] := field if some misspelling, field in hosts.misspellings

_normalize_key(key) := strings.replace_n({"-": "", "_": ""}, lower(key))
