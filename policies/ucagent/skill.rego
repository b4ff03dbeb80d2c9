package ucagent.skill

import data.lib.finding
import data.lib.frontmatter
import data.library.ucagent.core
import data.ucagent.lib.assets
import data.ucagent.lib.skills

# METADATA
# title: A skill root contains a skill
# description: A directory in `skill_paths` has no `SKILL.md` at any depth.
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: Add NAME/SKILL.md to the directory, or remove it from skill_paths.
findings.none contains finding.at_place(root.at, $"there is no SKILL.md in {root.entry.path}") if {
	some i, root in skills.roots
	not i in {skill.root | some skill in skills.active}
	assets.find_escaping_links(root) == []
}

# METADATA
# title: A skill starts with front matter
# description: >-
#   The front matter is missing, unclosed, invalid YAML or not a mapping, or a byte order mark precedes it. CRLF line
#   endings are valid.
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: Start the file with a line of ---, the name and description, and another line of ---.
findings.frontmatter contains result if some result in _parse_findings

# METADATA
# title: A skill's name matches its directory
# description: >-
#   `name` is not lower-case letters and digits in parts joined by hyphens, has more than 64 characters, or differs from
#   the name of the skill's directory.
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: Give the skill and its directory the same name, such as read-report.
findings.name contains result if {
	some skill in skills.active
	result := _check_name(_front_matters[skill.path], skill.directory_name)
}

# METADATA
# title: A skill has a description
# description: "`description` is missing, blank, not a string, or longer than 1024 characters."
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: Describe briefly what the skill does and when to use it.
findings.description contains result if {
	some front_matter in _front_matters
	result := _check_field(front_matter, "description")
}

# METADATA
# title: Skill roots do not collide
# description: Two active roots contain a skill at the same relative path, so one would overwrite the other.
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: Rename one of the skills.
findings["target-conflict"] contains finding.in_file(later.path, message) if {
	some later in skills.active
	first := [skill | some skill in skills.active; skill.directory == later.directory][0]
	first.root != later.root
	message := $"the skill {text.show(later.directory)} is already supplied by {first.path}"
}

_parse_findings[path] := _check_front_matter(doc) if some path, doc in skills.documents

_check_front_matter(doc) := finding.in_file(doc.path, "a byte order mark stands before the front matter") if {
	doc.value.byte_order_mark
} else := finding.in_file(doc.path, frontmatter.format_missing_block(doc)) if {
	doc.value.front_matter.state != "closed"
} else := frontmatter.build_parse_finding(parsed, doc.value.front_matter.text, "the front matter is not valid") if {
	parsed := frontmatter.parse_typed(doc)
}

_front_matters[path] := frontmatter.parse_typed(doc) if {
	some path, doc in skills.documents
	not _parse_findings[path]
}

_check_name(front_matter, directory_name) := result if {
	result := _check_field(front_matter, "name")
} else := finding.at(front_matter, ["name"], message) if {
	front_matter.value.name != directory_name
	message := $"the name {text.show(front_matter.value.name)} differs from the folder's, {text.show(directory_name)}"
}

_check_field(front_matter, field) := finding.of_violation(front_matter, violations[0]) if {
	violations := [violation |
		some violation in schema.check("ucagent.#Skill", front_matter.value, [])
		violation.pointer[0] == field
	]
	violations != []
} else := finding.at(front_matter, [field], $"the {field} has {length} characters; the limit is {max_length}") if {
	length := count(trim_space(front_matter.value[field]))
	max_length := core.skill_max_lengths[field]
	length > max_length
}
