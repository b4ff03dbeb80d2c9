package skills.ask.list

import data.skills.lib.header

answer := {"skills": [_skills_by_file[file] | some file in sort(object.keys(_skills_by_file))]}

_skills_by_file := {subject.file: {
	"name": _field_or_default(front_matter, "name", filepath.base(filepath.join(input.root, subject.path))),
	"description": _field_or_default(front_matter, "description", ""),
	"path": subject.file,
} |
	some subject in input.subjects
	subject.kind == "skill"
	doc := workspace.read_with(subject.file, {"format": "markdown", "encoding": "utf-8", "optional": true})
	front_matter := header.parse(doc, subject.claude_hosted)
	front_matter.state == "valid"
}

_field_or_default(front_matter, field, default_value) := value if {
	value := header.field_text(front_matter, field)
	value != ""
} else := default_value
