package mathmod.s1

import data.lib.finding
import data.mathmod.lib.values

# METADATA
# title: The constraint registry is not empty
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Register what every result must satisfy, even if that is only its range.
findings["no-constraints"] contains finding.at(doc, ["constraints"], "the registry has no constraint") if {
	doc := _registries.constraints
	doc.value.constraints in {null, []}
}

# METADATA
# title: The card cites only registered constraints
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Correct the id, or add the constraint to the registry.
findings["constraint-unknown"] contains finding.at(_card, ["questions", question, "constraints", i], message) if {
	doc := _registries.constraints
	ids := {constraint.id | some constraint in doc.value.constraints}
	some question, entry in _card.value.questions
	some i, id in entry.constraints
	not id in ids
	message := $"{question} cites {text.show(id)}, which is not in {doc.path}"
}

# METADATA
# title: Each constraint has a solution method, artifacts and acceptance rules
# description: Its "solve" is blank or not a string, or its "artifacts" or "acceptance" is missing or empty.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: State how the solver enforces it, which result files it applies to, and which contract rules verify it.
findings["constraint-unmapped"] contains finding.at(doc, ["constraints", i, missing[0]], message) if {
	doc := _registries.constraints
	some i, constraint in doc.value.constraints
	missing := array.concat(
		["solve" | not values.is_text(object.get(constraint, "solve", null))],
		[key | some key in ["artifacts", "acceptance"]; values.field_or_default(constraint, key, []) == []],
	)
	message := $"the constraint {text.show(constraint.id)} has no {concat(" and no ", missing)}"
}

# METADATA
# title: A constraint is defined once
# description: Two constraints share a question, and their definitions are equal ignoring whitespace.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Keep one, and list all its questions there.
findings["constraint-redefined"] contains finding.at(doc, ["constraints", i, "definition"], message) if {
	doc := _registries.constraints
	uses := {[j, question]: [question, text.squeeze(constraint.definition)] |
		some j, constraint in doc.value.constraints
		some question in constraint.questions
	}
	some [i, question] in values.duplicate_indexes(uses)
	[first, _] := min({key | some key, use in uses; use == uses[[i, question]]})
	ids := [text.show(doc.value.constraints[j].id) | some j in [i, first]]
	message := $"the constraint {ids[0]} has the same definition as {ids[1]}"
}

# METADATA
# title: An ambiguity has at least two interpretations
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Add the other interpretation. If there is none, record an assumption instead.
findings["ambiguity-options"] contains finding.at(doc, ["ambiguities", i, "interpretations"], message) if {
	doc := _registries.ambiguities
	some i, ambiguity in doc.value.ambiguities
	count(ambiguity.interpretations) < 2
	message := $"the ambiguity {text.show(ambiguity.id)} has fewer than two interpretations"
}

# METADATA
# title: A selected interpretation exists, and has evidence
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Select a key of "interpretations" and list the evidence for it, or omit "selected".
findings["ambiguity-selection"] contains finding.at(doc, ["ambiguities", i, "selected"], message) if {
	doc := _registries.ambiguities
	some i, ambiguity in doc.value.ambiguities
	ambiguity.selected != null
	error := _selection_error(ambiguity)
	message := $"the ambiguity {text.show(ambiguity.id)} selects {text.show(ambiguity.selected)}{error}"
}

# The YAML key 1 is parsed as "1", so `selected` is compared as a string.
_selection_error(ambiguity) := ", which is no key of its interpretations" if {
	not $"{ambiguity.selected}" in object.keys(ambiguity.interpretations)
} else := " with no evidence" if {
	values.field_or_default(ambiguity, "evidence", []) == []
}
