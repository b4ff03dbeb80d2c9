package mathmod.do.register_test

import data.mathmod.fixture_test as fixture
import data.mathmod.protocol_fixture_test as protocol
import data.mathmod.runs_fixture_test as recorded

_registry := ".mathmod/claim_registry.json"

_flags := {"id": "R1", "text": "crossings on day 6", "artifact": "./results/crossings.csv", "cell": "B2"}

_registered := protocol.apply_action(recorded.computed, "register", _flags)

_stored_claims(files) := fixture.parse_file(files, _registry).claims

test_value_run_and_question_are_read if {
	_stored_claims(_registered) == [{
		"id": "R1", "question": "Q2", "type": "result", "text": "crossings on day 6",
		"artifact": "results/crossings.csv", "cell": "B2", "run_id": "crossings", "value": 8,
	}]
}

test_same_id_replaces_the_claim if {
	replaced := protocol.apply_action(_registered, "register", object.union(_flags, {"cell": "A3"}))
	[claim.value | some claim in _stored_claims(replaced)] == [7]
}

test_pointer_is_read if {
	flags := object.union(object.remove(_flags, ["cell"]), {"pointer": "/plan/0"})
	files := object.union(recorded.computed, {"results/crossings.csv": `{"plan": [2.5]}`})
	protocol.run_action(files, "register", flags).answer.value == 2.5
}

test_type_is_inferred if {
	table_flags := object.union(object.remove(_flags, ["cell"]), {"range": "A2:B3"})
	protocol.run_action(_registered, "register", table_flags).answer.type == "table"
	given_flags := {"id": "G1", "question": "Q2", "text": "capacity", "source": "input/problem.txt", "value": "60"}
	answer := protocol.run_action(_registered, "register", given_flags).answer
	answer == {"id": "G1", "question": "Q2", "type": "given", "value": 60}
}

test_derivation_keeps_its_sources_and_formula if {
	flags := {"id": "D1", "question": "Q2", "text": "twice", "from": ["R1"], "formula": "R1 * 2.0", "value": "16"}
	stored := _stored_claims(protocol.apply_action(_registered, "register", flags))[1]
	stored == object.union(flags, {"type": "derivation", "value": 16})
}

test_refresh_reads_changed_values if {
	protocol.run_action(_registered, "register", {"refresh": true}).answer.updated == {}
	recomputed := object.union(_registered, {"results/crossings.csv": "day,crossings\n6,9\n"})
	result := protocol.run_action(recomputed, "register", {"refresh": true})
	result.answer.updated == {"R1": 9}
	_stored_claims(result.files)[0].value == 9
}

test_invalid_source_is_refused if {
	every change in [
		{"cell": "Z9"}, {"cell": "B2:B3"}, {"value": "7"}, {"pointer": "/a"}, {"text": " "},
		{"artifact": "input/passengers.csv"}, {"artifact": "../a.csv"},
	] {
		protocol.action_error(_registered, "register", object.union(_flags, change)) == "CLAIM_INVALID"
	}
	protocol.action_error(_registered, "register", object.remove(_flags, ["cell"])) == "CLAIM_INVALID"
	protocol.action_error(object.union(_registered, {_registry: "{"}), "register", _flags) == "ARTIFACT_CORRUPT"
}
