package mathmod.ask.width

import data.mathmod.lib.documents
import data.mathmod.lib.plan_compiler
import data.mathmod.lib.project

refusal := result if {
	result := project.refuse_unknown_question(input.flags.question)
} else := plan_compiler.refusal if {
	not _is_known
}

answer := plan_compiler.questions[input.flags.question]

# Errors elsewhere in the planning files are ignored.
_is_known if {
	plan_compiler.questions[input.flags.question]
	documents.read_valid("ambiguity_registry")
}
