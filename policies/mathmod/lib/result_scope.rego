# METADATA
# description: The part of the result contract that S4 checks. A command can restrict it to input.question.
package mathmod.lib.result_scope

import data.mathmod.lib.contract
import data.mathmod.lib.result_rules

is_unfiltered if not input.question

is_in_scope(_) if is_unfiltered

is_in_scope(question) if question == input.question

# The entries of `artifacts`, by index. There are none if either list is empty.
entries[i] := artifact if {
	not empty_list_name
	some i, artifact in _entries
}

# The entries of `rules`, by index. There are none if either list is empty.
rules[i] := rule if {
	not empty_list_name
	some i, rule in _rules
}

# The name of the first empty list. Undefined if neither is empty.
empty_list_name := "artifacts" if {
	contract.doc
	_entries == {}
} else := "rules" if {
	contract.doc
	_rules == {}
}

# The artifacts whose files exist and are not empty, by path. Only these are checked further.
nonempty_artifacts := {path: contract.artifacts[path] | # regal ignore:prefer-set-or-object-rule
	some entry in entries
	path := contract.path_key(entry.path)
	result_rules.is_nonempty_artifact(path)
}

outcomes := result_rules.evaluate_rules(object.keys(rules))

_entries[i] := artifact if {
	some i, artifact in contract.doc.value.artifacts
	is_in_scope(artifact.question)
}

_rules[i] := rule if {
	is_unfiltered
	some i, rule in result_rules.entries
}

_rules[i] := rule if {
	not is_unfiltered
	artifact_paths := {contract.path_key(artifact.path) | some artifact in _entries}
	some i, rule in result_rules.entries
	rule.artifact in artifact_paths
}
