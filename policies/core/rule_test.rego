package core.rule_test

_policy := {
	".evaluate.yaml": "policy: policy",
	"policy/main.rego": "package main\n\ndeny contains \"big\" if to_number(input.size) > 5",
}

test_error if {
	testing.places("core/rule/error", object.union(_policy, {"a.yaml": "size: 1\n---\nsize: large"})) == ["a.yaml:3"]
	testing.places("core/rule/error", object.union(_policy, {"a.yaml": "size: 1"})) == []
}
