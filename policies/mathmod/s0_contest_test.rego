package mathmod.s0_contest_test

import data.mathmod.fixture_test as fixture

_source := {"id": "s", "authority": "A", "year": 2025, "verified": true, "path": "input/problem.txt"}

_rule := {"check": "total-pages", "value": 9, "strength": "MUST", "source": "s", "quote": "at most\n９ run"}

# The locations of each rule's findings, after `source` is merged into line 1 and `rule` into line 2.
_locations_by_rule(source, rule) := {name: locations |
	some name in ["rule-source-unknown", "rule-overclaims", "rule-unverified"]
	locations := [trim_prefix(location, ".mathmod/contest_rules.yaml:") |
		some location in testing.alone(
			$"mathmod/s0/{name}",
			_build_project(object.union(_source, source), object.union(_rule, rule)),
		)
	]
	locations != []
}

_build_project(source, rule) := object.union(fixture.anchored, {".mathmod/contest_rules.yaml": concat("\n", [
	$"sources: [{json.marshal(source)}]",
	$"rules: [{json.marshal(rule)}]",
])})

test_must_quoting_current_year_document_passes if _locations_by_rule({}, {}) == {}

test_rule_source_unknown if {
	_locations_by_rule({}, {"source": "t"}) == {"rule-source-unknown": ["2"]}
	_locations_by_rule({"path": "input/rules.txt"}, {}) == {"rule-source-unknown": ["1"]}
}

test_rule_overclaims if {
	every claim in [["C", "MUST"], ["D", "TECHNICAL_CONSTRAINT"], ["F", "IMPLEMENTATION_CONSTRAINT"]] {
		_locations_by_rule({"authority": claim[0]}, {"strength": claim[1]}) == {"rule-overclaims": ["2"]}
	}
}

test_weaker_rule_needs_no_verification if {
	_locations_by_rule({"verified": false}, {"strength": "SHOULD", "quote": null}) == {}
}

test_rule_unverified if {
	every source in [{"verified": false}, {"year": 2024}, {"path": null}] {
		_locations_by_rule(source, {}) == {"rule-unverified": ["2"]}
	}
	every quote in [null, " ", "at most 8 run"] {
		_locations_by_rule({}, {"quote": quote}) == {"rule-unverified": ["2"]}
	}
}
