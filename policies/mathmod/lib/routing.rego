# METADATA
# description: Scores methods for a signature, using the CEL conditions of a routing table.
package mathmod.lib.routing

# The methods that match a positive condition and score above 0, by descending score and then by id.
rank_methods(routing, sig) := [method | some [_, _, method] in sort(sortable)] if {
	sortable := [[0 - method.score, id, method] |
		some id, entries in routing.methods
		method := _score_method(id, entries, sig)
	]
}

# The entries of entries[part] whose condition is true for `sig`. `part` is "positive", "negative" or "hints".
matching_entries(entries, part, sig) := [entry |
	some entry in entries[part]
	cel.evaluate(entry.when, {"sig": sig}).value
]

# The semantic errors of a table that matches its schema, each as {pointer, message}.
table_errors(routing, sig) := array.concat(duplicate_errors, condition_errors) if {
	entries := [[["methods", id, part, i], entry] |
		some id, method in routing.methods
		some part in ["positive", "negative", "hints"]
		some i, entry in method[part]
	]
	by_id := sort([[entry.id, pointer] | some [pointer, entry] in entries])
	duplicate_errors := [{"pointer": pointer, "message": message} |
		some i, [id, pointer] in by_id
		by_id[i - 1][0] == id
		message := $"the id {text.show(id)} is repeated"
	]
	condition_errors := [{"pointer": array.concat(pointer, ["when"]), "message": message} |
		some [pointer, entry] in entries
		error := _condition_error(cel.evaluate(entry.when, {"sig": sig}))
		message := $"the condition of {entry.id} {error}"
	]
}

_condition_error(result) := $"cannot be evaluated: {result.error}" if result.error

_condition_error(result) := $"gives {text.show(result.value)}, not true or false" if not is_boolean(result.value)

_score_method(id, entries, sig) := method if {
	positives := matching_entries(entries, "positive", sig)
	positives != []
	evidence := array.concat(positives, matching_entries(entries, "hints", sig))
	negatives := matching_entries(entries, "negative", sig)
	method := {
		"id": id,
		"family": entries.family,
		"score": decimal.balance([entry.weight | some entry in evidence], [entry.weight | some entry in negatives]),
		"evidence_ids": [entry.id | some entry in evidence],
		"negative_ids": [entry.id | some entry in negatives],
	}
	method.score > 0
}
