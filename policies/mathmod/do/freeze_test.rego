package mathmod.do.freeze_test

import data.mathmod.fixture_test as fixture

_registry := ".mathmod/claim_registry.json"

_hash_files(paths) := {path: crypto.sha256(fixture.solved[path]) | some path in paths}

_run_freeze(flags, extra) := testing.do("mathmod.freeze", flags, object.union(fixture.solved, extra))

test_creates_missing_registry if {
	done := _run_freeze({}, {})
	done.answer == {"frozen": _hash_files(["results/forecast.csv", "results/crossings.csv"])}
	fixture.parse_file(done.files, _registry) == {"claims": [], "frozen": done.answer.frozen}
}

test_keeps_claims_and_drops_non_artifacts if {
	done := _run_freeze({}, {_registry: `{"claims": [{"id": "C1"}], "frozen": {"results/old.csv": "0"}, "note": 1}`})
	fixture.parse_file(done.files, _registry) == {"claims": [{"id": "C1"}], "frozen": done.answer.frozen, "note": 1}
	not done.answer.frozen["results/old.csv"]
}

_broken := {
	"results/crossings.csv": "\"",
	"results/stray.csv": "a",
	_registry: `{"claims": [], "frozen": {"results/crossings.csv": "0"}}`,
}

test_question_flag_limits_check_and_freeze if {
	_run_freeze({}, _broken).answer.error == "GATE_FAILED"
	_run_freeze({"question": "Q2"}, _broken).answer.errors == ["unreadable"]
	expected := object.union(_hash_files(["results/forecast.csv"]), {"results/crossings.csv": "0"})
	_run_freeze({"question": "Q1"}, _broken).answer == {"frozen": expected}
}

test_refusals if {
	_run_freeze({"question": "Q3"}, _broken).answer.error == "UNKNOWN_QUESTION"
	testing.do("mathmod.freeze", {"question": "Q1"}, fixture.anchored).answer.errors == ["file-missing"]
	testing.do("mathmod.freeze", {}, {}).answer.error == "GATE_FAILED"
	every flags in [{}, {"question": "Q1"}] {
		_run_freeze(flags, {_registry: "{"}).answer.error == "ARTIFACT_CORRUPT"
		_run_freeze(flags, {_registry: "[]"}).answer.error == "ARTIFACT_CORRUPT"
	}
	_run_freeze({"question": "Q1"}, {_registry: `{"claims": [], "frozen": 1}`}).answer.error == "ARTIFACT_CORRUPT"
}
