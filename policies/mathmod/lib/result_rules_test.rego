package mathmod.lib.result_rules_test

import data.mathmod.lib.result_rules

test_every_kind_matches_published_and_own_schema if {
	parameters := {
		"exists": {}, "template": {}, "columns": {"names": ["a"]}, "row_count": {"min": 1}, "expr": {"cel": "true"},
		"decimals": {"columns": ["a"], "max": 1},
		"allowed": {"columns": ["a"], "values": [1]},
		"monotonic": {"columns": ["a"], "direction": "up"},
	}
	every name, kind in result_rules.kinds {
		rule := object.union({"id": "r", "artifact": "a", "kind": name}, object.get(parameters, name, {"columns": ["a"]}))
		schema.check($"mathmod.{kind.definition}", rule, []) == []
		schema.check("mathmod.#ResultRule", rule, []) == []
	}
}
