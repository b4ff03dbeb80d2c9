package mathmod.ask.route_test

import data.mathmod.lib.signature

_series := {"objective": "forecast", "decision_type": "none", "time_structure": "series", "data_volume": "tiny"}

_ask_route(sig, flags) := testing.ask(
	"mathmod.route",
	object.union({"signature": "s.json"}, flags),
	{"s.json": json.marshal(sig)},
)

_ask_with_routing(routing) := testing.ask(
	"mathmod.route",
	{"signature": "s", "routing": "r.yaml"},
	{"s": yaml.marshal(_series), "r.yaml": yaml.marshal(routing)},
)

_ask_for_question(content) := testing.ask("mathmod.route", {"question": "Q1"}, {signature.file: content})

_build_entry(id, when, weight) := {"id": id, "when": when, "weight": weight}

_build_table(entries) := {"methods": {"a": {"family": "f", "positive": entries}}}

test_answer_fields if {
	_ask_route(object.union(_series, {"traits": ["monotone", "monotone"], "note": "x"}), {}) == {
		"needs_signature_probe": false,
		"unknown": ["uncertainty", "relation_structure"],
		"knowledge_gap": false,
		"families": ["prediction"],
		"methods": [
			{
				"id": "grey-model", "family": "prediction", "score": 5,
				"evidence_ids": ["grey-model.core", "grey-model.trend"], "negative_ids": [],
			},
			{
				"id": "exp-smoothing", "family": "prediction", "score": 4,
				"evidence_ids": ["exp-smoothing.core"], "negative_ids": [],
			},
		],
		"facts": [
			"sig.data_volume.tiny", "sig.decision_type.none", "sig.objective.forecast",
			"sig.time_structure.series", "sig.trait.monotone",
		],
	}
}

test_sparse_signature_requires_probe if {
	every sig in [object.remove(_series, ["data_volume"]), object.union(_series, {"objective": "unknown"})] {
		answer := _ask_route(sig, {})
		[answer.needs_signature_probe, answer.methods, answer.families, answer.knowledge_gap] == [true, [], [], false]
	}
}

test_no_matching_method_is_knowledge_gap if {
	_ask_route(object.union(_series, {"time_structure": "static"}), {}).knowledge_gap
}

test_limit_truncates_methods_and_families if {
	sig := object.union(_series, {"traits": ["queues"]})
	_ask_route(sig, {}).families == ["prediction", "mechanism"]
	_ask_route(sig, {"limit": 2}).families == ["prediction"]
}

test_weights_use_exact_arithmetic if {
	positive := [_build_entry("a.1", "true", 0.1), _build_entry("a.2", "true", 0.2)]
	answer := _ask_with_routing({"methods": {
		"a": {"family": "f", "positive": positive, "negative": [_build_entry("a.3", "true", 0.3)]},
		"b": {"family": "f", "positive": [_build_entry("b.1", "true", 0.3)], "negative": [_build_entry("b.2", "true", 0.1)]},
		"c": {"family": "f", "positive": [_build_entry("c.1", "true", 0.2)], "hints": null},
		"d": {"family": "f", "hints": [_build_entry("d.1", "true", 9)]},
	}})
	[[method.id, method.score, method.negative_ids] | some method in answer.methods] == [
		["b", 0.2, ["b.2"]],
		["c", 0.2, []],
	]
}

test_question_is_merged_with_defaults if {
	answer := _ask_for_question(yaml.marshal({
		"defaults": object.union(_series, {"uncertainty": "noise", "traits": ["seasonal"]}),
		"questions": {"Q1": {"uncertainty": "unknown", "traits": []}, "Q2": {"objective": "guess"}},
	}))
	answer.unknown == ["uncertainty", "relation_structure"]
	not "sig.trait.seasonal" in answer.facts
}

test_unknown_question if {
	_ask_for_question("questions: {Q2: {}}") == {
		"error": "UNKNOWN_QUESTION",
		"message": `.mathmod/problem_signature.yaml has no question "Q1"; it has Q2`,
	}
}

test_signature_invalid if {
	invalid_risk := "questions:\n  Q1: {risk: {ambiguity: some}}"
	_ask_for_question(invalid_risk) == {"error": "SIGNATURE_INVALID", "message": concat(" ", [
		".mathmod/problem_signature.yaml:2:15: questions.Q1.risk.ambiguity must be",
		`"low", "medium", "high" or "unknown", not "some"`,
	])}
	every content in ["", "a: b: c", "questions: []", "questions: {Q1: ~}", "defaults: {x: 1}\nquestions: {Q1: {}}"] {
		_ask_for_question(content).error == "SIGNATURE_INVALID"
	}
	every sig in [false, [], {"traits": ["shiny"]}, {"objectiv": "rank"}] {
		_ask_route(sig, {}).error == "SIGNATURE_INVALID"
	}
	testing.ask("mathmod.route", {"question": "Q1"}, {}).error == "SIGNATURE_INVALID"
}

test_routing_invalid if {
	every routing in [
		{},
		_build_table([_build_entry("a.1", "true", 0)]),
		_build_table([{"id": "a.1", "weight": 1}]),
		_build_table([_build_entry("a.1", "true", 1), _build_entry("a.1", "false", 1)]),
		_build_table([_build_entry("a.1", "sig.objective ==", 1)]),
		_build_table([_build_entry("a.1", "false && other", 1)]),
		_build_table([_build_entry("a.1", "sig.objectiv == 'rank'", 1)]),
		_build_table([_build_entry("a.1", "sig.objective", 1)]),
		_build_table([_build_entry("a.1", "sig.traits", 1)]),
	] {
		_ask_with_routing(routing).error == "ROUTING_INVALID"
	}
}
