# METADATA
# description: The names under which a host registers the subject, each with the scope in which it must be unique.
package skills.lib.identity

import data.skills.lib.entry

registrations contains {"kind": "skill", "scope": _skill_scope, "name": _skill_name} if entry.is_skill

registrations contains {"kind": "agent", "scope": directory, "name": entry.name} if {
	entry.name != ""
	some directory in input.subject.folders
}

# One finding for each registration that a file earlier in path order also has.
duplicate_findings contains entry.at("name", message) if {
	some registration in registrations
	first_file := min(input.facts[registration])
	first_file != input.subject.file
	message := $"the name {text.show(registration.name)} is already taken by {first_file}"
}

_skill_name := entry.name if entry.name != ""

_skill_name := text.nfkc(entry.directory_name) if entry.name == ""

# The nearest ancestor named "skills", or else the workspace root.
default _skill_scope := "."

_skill_scope := [ancestor |
	some ancestor in filepath.ancestors(input.subject.path)
	filepath.base(ancestor) == "skills"
][0]
