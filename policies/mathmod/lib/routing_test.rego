package mathmod.lib.routing_test

import data.library.mathmod.method_routing
import data.mathmod.lib.routing
import data.mathmod.lib.signature

_entries contains [id, entry] if {
	some id, method in method_routing.methods
	some part in ["positive", "negative", "hints"]
	some entry in method[part]
}

# The signatures that make one clause of a condition true.
_satisfying_signatures(clause) := [{"traits": [trait]}] if {
	[[_, trait]] := regex.find_all_string_submatch_n(`^"(\w+)" in sig\.traits$`, clause, 1)
}

_satisfying_signatures(clause) := [{dimension: trim(value, `"`)} | some value in regex.find_n(`"\w+"`, values, -1)] if {
	[[_, dimension, values]] := regex.find_all_string_submatch_n(`^sig\.(\w+) (?:==|in) (.+)$`, clause, 1)
}

test_library_table_is_valid_and_has_46_methods if {
	count(method_routing.methods) == 46
	schema.check("mathmod.#Routing", method_routing, []) == []
	routing.table_errors(method_routing, signature.merge_defaults({}, {})) == []
	{method.family | some method in method_routing.methods} == {"optimization", "prediction", "evaluation", "mechanism"}
}

test_every_condition_uses_only_the_vocabulary if {
	every pair in _entries {
		startswith(pair[1].id, $"{pair[0]}.")
		every clause in split(pair[1].when, " && ") {
			every witness in _satisfying_signatures(clause) {
				schema.check("mathmod.#Signature", witness, []) == []
			}
		}
	}
}

test_unknown_dimension_does_not_affect_score if {
	every pair in _entries {
		cel.evaluate(pair[1].when, {"sig": signature.merge_defaults({}, {})}).value == false
	}
}

test_every_method_is_listed_for_its_core_signature if {
	every id, method in method_routing.methods {
		own := object.union_n([_satisfying_signatures(clause)[0] | some clause in split(method.positive[0].when, " && ")])
		id in {listed.id | some listed in routing.rank_methods(method_routing, signature.merge_defaults({}, own))}
	}
}
