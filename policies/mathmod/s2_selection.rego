package mathmod.s2

import data.lib.finding
import data.mathmod.lib.plan
import data.mathmod.lib.planning
import data.mathmod.lib.selections
import data.mathmod.lib.tasks
import data.mathmod.lib.values

# METADATA
# title: No route is frozen while a high-risk ambiguity is open
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Probe the ambiguity, and select an interpretation with evidence.
findings["ambiguity-open"] contains finding.in_file(route.path, message) if {
	_mode != "draft"
	some question, route in _routes
	some ambiguity in planning.open_ambiguities
	ambiguity.risk == "high"
	question in ambiguity.questions
	message := $"the ambiguity {text.show(ambiguity.id)} of {question} is open"
}

# METADATA
# title: A candidate has been selected
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Set "proposal" to a formal candidate's id, and complete the task that freezes the route.
findings["selection-missing"] contains finding.at(route, _choice_pointer, message) if {
	some question, route in _routes
	_choices[question] in {null, ""}
	message := $"{question} has no {_choice_pointer[0]}"
}

# METADATA
# title: The selected candidate is not a baseline
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Choose a formal candidate.
findings["selection-baseline"] contains finding.at(route, _choice_pointer, message) if {
	some question, route in _routes
	_choices[question] in _entry_ids(route.value)
	not _chosen[question]
	message := $"{text.show(_choices[question])} is a baseline"
}

# METADATA
# title: The selected id exists in the route
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Use the id of a formal candidate.
findings["selection-unknown"] contains finding.at(route, _choice_pointer, message) if {
	some question, route in _routes
	choice := _choices[question]
	not choice in (_entry_ids(route.value) | {null, ""})
	message := $"no entry has the id {text.show(_choices[question])}"
}

# METADATA
# title: The chosen candidate is not rejected
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Set its rejection_reason to null, or choose another.
findings["selected-rejected"] contains _build_candidate_finding(
	chosen,
	["rejection_reason"],
	"is chosen, yet has a rejection_reason",
) if {
	some chosen in _chosen
	not object.get(chosen.value, "rejection_reason", null) in {null, ""}
}

# METADATA
# title: Every other candidate has a rejection reason
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Explain in its rejection_reason why it was not selected.
findings["rejection-missing"] contains _build_candidate_finding(
	candidate,
	["rejection_reason"],
	"lost, and has no rejection_reason",
) if {
	some candidate in _candidates
	candidate.value.id != _chosen[candidate.question].value.id
	not values.is_text(object.get(candidate.value, "rejection_reason", null))
}

# METADATA
# title: A selection matches the current route, signature and probes
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Invalidate the question from S2, and freeze its route again.
findings["selection-stale"] contains finding.at(chosen.route, ["selection", changed[0]], message) if {
	_mode == "frozen"
	some question, chosen in _chosen
	_is_signature_valid
	changed := [field |
		some field, current in selections.build_selection(question, chosen.route.value, chosen.value)
		object.get(chosen.route.value.selection, field, null) != current
	]
	changed != []
	message := $"the selection of {question} is out of date in its {concat(", ", changed)}"
}

# METADATA
# title: A selection was made by the question's freeze task
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Complete that task. "evaluate ask mathmod.resume" returns the next command.
findings["selection-source"] contains finding.at(chosen.route, ["selection", "source_task"], message) if {
	_mode == "frozen"
	some question, chosen in _chosen
	message := _source_task_error(chosen.route.value.selection, plan.freeze_task_id(question))
}

_choice_pointer := ["proposal"] if _mode == "freeze"

_choice_pointer := ["selection", "candidate_id"] if _mode == "frozen"

# The chosen candidate id of each question. Empty in the mode "draft".
_choices[question] := object.get(route.value, _choice_pointer, null) if some question, route in _routes

_chosen[question] := matches[0] if {
	some question, id in _choices
	matches := [candidate | some candidate in _candidates; candidate.question == question; candidate.value.id == id]
}

_entry_ids(route) := {entry.id | some list in ["baselines", "candidates"]; some entry in route[list]}

_source_task_error(selection, task) := $"the selection was not made by {task}" if {
	object.get(selection, "source_task", null) != task
} else := $"{task} is not DONE" if {
	not task in tasks.ids_with_status("DONE")
} else := $"the selection is not the one that the last attempt of {task} froze" if {
	row := tasks.rows[task]
	[row.attempts, row.snapshot] != [object.get(selection, "source_attempt", null), selection]
}
