# METADATA
# description: Reads project.yaml and the input manifest. Each rule is undefined if its file is invalid.
package mathmod.lib.project

import data.lib.refusal as refusals
import data.mathmod.lib.documents

# audit-existing provides the project of an entry that has no project.yaml.
doc := {"value": input.audited.project} if {
	input.audited
} else := documents.read_valid("project")

# Q1 to Qn, in order.
questions := [$"Q{number}" | some number in numbers.range(1, last)] if last := doc.value.questions

# The team number as a string without whitespace. Undefined if it is not set.
team_number := text.squeeze($"{value}") if {
	value := doc.value.team_number
	value != null
}

refusal := refusals.build("PROJECT_INVALID", documents.format_load_error("project"))

# Undefined if `name` is one of the project's questions.
refuse_unknown_question(name) := refusals.build("UNKNOWN_QUESTION", $"there is no {text.show(name)}: {error}") if {
	error := documents.format_load_error("project")
} else := refusals.build("UNKNOWN_QUESTION", $"there is no {text.show(name)}; there are {concat(", ", questions)}") if {
	not name in questions
}

inputs := documents.read_valid("input_manifest").value.inputs

input_paths(type) := [entry.path | some entry in inputs; entry.type == type]

# Sorts question names numerically, so that Q10 follows Q9.
sort_questions(names) := [name | some [_, name] in sort({[count(name), name] | some name in names})]
