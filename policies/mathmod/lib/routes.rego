# METADATA
# description: Reads a question's route. The S2 gate validates it.
package mathmod.lib.routes

import data.mathmod.lib.values

file_path(question) := $".mathmod/routes/{question}.json"

read_optional(question) := workspace.read_with(object.get(input, ["drafts", "route"], file_path(question)), {
	"format": "json",
	"optional": true,
})

# Undefined unless the route parses and matches its schema.
read_valid(question) := doc if {
	doc := read_optional(question)
	schema.check("mathmod.#Route", doc.value, []) == []
}

# The candidates that are not marked as baselines, by index.
formal_candidates(route) := {i: candidate | some i, candidate in route.candidates; not _is_baseline(candidate)}

method_id(candidate) := values.field_or_default(
	candidate,
	"method_id",
	values.field_or_default(candidate, "method", null),
)

has_proposal(route) if not object.get(route, "proposal", null) in {null, ""}

route_hash(route) := values.hash_value({"baselines": baselines, "candidates": route.candidates}) if {
	baselines := object.get(route, "baselines", [])
}

_is_baseline(candidate) if candidate.is_baseline == true

_is_baseline(candidate) if {
	some field in ["role", "kind"]
	candidate[field] in {"baseline", "control"}
}
