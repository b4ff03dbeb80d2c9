package mathmod.s1

import data.lib.finding
import data.lib.frontmatter
import data.mathmod.lib.documents
import data.mathmod.lib.planning
import data.mathmod.lib.project
import data.mathmod.lib.signature
import data.mathmod.lib.values

# METADATA
# title: The card, the graph and the signature cover every question
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Add the question's entry, or correct "questions" in project.yaml.
findings["question-missing"] contains finding.at(doc, ["questions"], $"there is no entry for {question}") if {
	some doc in _per_question_documents
	some question in project.questions
	not question in object.keys(doc.value.questions)
}

# METADATA
# title: Every referenced question exists in the project
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Correct the name, or "questions" in project.yaml.
findings["question-unknown"] contains finding.at_place(location, message) if {
	known := project.questions
	some [question, location] in _question_references
	not question in known
	message := $"{text.show(question)} is not a question; the project has {concat(", ", known)}"
}

# METADATA
# title: Ids are unique within a file
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Give the later item a unique id.
findings["duplicate-id"] contains violation if {
	some key, doc in _registries
	some violation in documents.duplicate_id_findings(doc, key, "id")
}

# METADATA
# title: The external anchor cites a source, or explains why it cannot
# description: The document has no http or https URL, and no front matter that sets "degraded" to true with a "reason".
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: >-
#     Cite the URL of your source. Without network access, put "degraded: true" and a "reason" in the front matter.
findings["anchor-unsourced"] contains finding.in_file(anchor.path, message) if {
	anchor := documents.read_valid("external_anchor")
	content := workspace.read_with(anchor.path, {"format": "text"}).value
	not regex.match(`(?i)https?://[\pL\pN\[]`, content)
	not _is_degraded(anchor)
	message := "the anchor has no http or https address, and declares no downgrade with a reason"
}

# METADATA
# title: Signatures use only the allowed values
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Use the values in "evaluate schema mathmod.problem-signature". Put free text under "note".
findings["signature-value"] contains finding.of_violation(_signatures, violation) if {
	pointers := {["questions", question] | some question, _ in _signatures.value.questions}
	some pointer in (pointers | {["defaults"] | is_object(_signatures.value.defaults)})
	some violation in schema.check("mathmod.#Signature", _signatures.value, pointer)
}

# METADATA
# title: A signature has enough known dimensions to route its question
# description: The objective is unknown, or three or more of the six dimensions are.
# custom:
#   strength: SHOULD
#   source: mathmod-pipeline
#   fix: Fill in the unknown dimensions from the statement and the data.
findings["signature-sparse"] contains finding.at(_signatures, ["questions", question], message) if {
	some question, merged in planning.signatures
	signature.is_probe_required(merged)
	message := $"{question} cannot be routed while these are unknown: {concat(", ", signature.unknown_dimensions(merged))}"
}

_card := documents.read_valid("problem_card")

_graph := documents.read_valid("question_graph")

_signatures := documents.read_valid("problem_signature")

_per_question_documents contains _card

_per_question_documents contains _graph

_per_question_documents contains _signatures

# The registry documents, by the key of their list.
_registries[key] := documents.read_valid(name) if {
	some key, name in {
		"constraints": "constraint_registry",
		"ambiguities": "ambiguity_registry",
		"assumptions": "assumption_ledger",
	}
}

_question_references contains [question, document.place(doc, ["questions", question])] if {
	some doc in _per_question_documents
	some question, _ in doc.value.questions
}

_question_references contains [upstream, document.place(_graph, ["questions", question, "depends_on", i])] if {
	some question, node in _graph.value.questions
	some i, upstream in node.depends_on
}

_question_references contains [question, document.place(doc, [key, i, "questions", j])] if {
	some key, doc in _registries
	some i, item in doc.value[key]
	some j, question in item.questions
}

_is_degraded(anchor) if {
	anchor.value.front_matter.state == "closed"
	fields := frontmatter.parse_typed(anchor).value
	fields.degraded == true
	values.is_text(fields.reason)
}
