package mathmod.s9_test

import data.mathmod.fixture_test
import data.mathmod.protocol_fixture_test as protocol
import data.mathmod.runs_fixture_test as fixture

finding_locations(rule, files) := testing.alone($"mathmod/s9/{rule}", files)

project_with(extra) := object.union(fixture.accepted, extra)

set_acceptance_field(key, value) := fixture_test.set_value(fixture.accepted, fixture.acceptance_path, $"/{key}", value)

set_constraint_value(pointer, value) := fixture_test.set_value(
	fixture.accepted,
	registry,
	$"/constraints{pointer}",
	value,
)

# The members have different names from their files, because only their content is compared.
project_with_zip(extra) := project_with({"submission/support.zip": {"members": object.union(members, extra)}}) if {
	members := {crypto.md5(path): content | some path, content in fixture.accepted}
}

registry := ".mathmod/constraint_registry.yaml"

at_record := [".mathmod/independent_acceptance.json:1"]

at_validator := ["acceptance/validator.py:1"]

at_zip := ["submission/support.zip:1"]

test_accepted_project_passes if {
	files := project_with_zip({"input/data_v2.csv": "", "solve2.py": ""})
	every rule in [
		"same-identity", "binding-stale", "validator-path", "validator-same-source", "mapping-invalid",
		"canonical-rule-failed", "ai-note-missing", "support-missing", "support-incomplete", "support-unsafe",
		"support-leaks-history",
	] {
		finding_locations(rule, files) == []
	}
}

test_same_identity if {
	finding_locations("same-identity", set_acceptance_field("validator_id", " COMPUTER-1\u3000")) == at_record
}

test_stale_bindings if {
	every path in [registry, ".mathmod/result_contract.yaml", "acceptance/validator.py"] {
		finding_locations("binding-stale", project_with({path: $"{fixture.accepted[path]}\n"})) == at_record
	}
}

test_validator_paths if {
	every path in ["../validator.py", "input/problem.txt", "./src/solver.py", "acceptance/other.py"] {
		finding_locations("validator-path", set_acceptance_field("validator_path", path)) == at_record
	}
	finding_locations(
		"validator-path",
		project_with({"acceptance/validator.py": {"link": "../src/solver.py"}}),
	) == at_record
	finding_locations("binding-stale", set_acceptance_field("validator_path", "src/solver.py")) == []
}

test_validator_using_solver_code if {
	finding_locations("validator-same-source", fixture.build_accepted_project("LIMIT = 9\n")) == at_validator
	every line in ["import os, solver as s", "from src.solver import LIMIT", "import lines.fit", `__import__("solver")`] {
		finding_locations(
			"validator-same-source",
			fixture.build_accepted_project($"def f():\n    {line}\n"),
		) == ["acceptance/validator.py:2"]
	}
	finding_locations(
		"validator-same-source",
		fixture.build_accepted_project("# import solver\nfrom scipy import solver, fit\n"),
	) == []
}

test_sibling_module_is_checked_with_validator if {
	beside := {"acceptance/rules.py": "from limits import MOST\n", "acceptance/notes.py": "import solver\n("}
	files := object.union(fixture.build_accepted_project("import csv, rules\n"), beside)
	every content, finding in {"\nimport solver\n": [":2"], "LIMIT = 9\n": [":1"], "import rules\nMOST = 9\n": []} {
		expected := [$"acceptance/limits.py{line}" | some line in finding]
		finding_locations("validator-same-source", object.union(files, {"acceptance/limits.py": content})) == expected
	}
}

test_mappings if {
	every files in [
		set_constraint_value("/0/acceptance", ["no-such-rule"]),
		set_constraint_value("/0/artifacts/-", "results/forecast.csv"),
		set_constraint_value("/0/acceptance", null),
		set_constraint_value("", []),
	] {
		finding_locations("mapping-invalid", files) == [$"{registry}:1"]
	}
	unknown := fixture_test.set_value(fixture.accepted, ".mathmod/result_contract.yaml", "/rules/7/kind", "guess")
	count(finding_locations("mapping-invalid", unknown)) == 1
	finding_locations("canonical-rule-failed", unknown) == []
}

test_mapped_rule_must_pass if {
	every csv in ["day,crossings\n6,10\n", "day\n6\n", ""] {
		finding_locations(
			"canonical-rule-failed",
			project_with({"results/crossings.csv": csv}),
		) == ["results/crossings.csv:1"]
	}
}

test_ai_notes if {
	empty := project_with({"submission/ai_usage.txt": "", "submission/ai_usage.md": "x"})
	finding_locations("ai-note-missing", empty) == ["submission/ai_usage.txt:1"]
	finding_locations("ai-note-missing", object.union(empty, {"submission/Details of AI Tool Usage.PDF": "x"})) == []
}

test_support_missing if {
	finding_locations("support-missing", fixture.accepted) == at_zip
	finding_locations("support-missing", project_with({"submission/support.zip": ""})) == at_zip
	finding_locations("support-incomplete", fixture.accepted) == []
	testing.given("mathmod/s9/support-missing", {"support_zip": "out.zip"}, project_with_zip({})) == ["out.zip:1"]
}

test_support_incomplete if {
	every path in ["src/solver.py", "results/forecast.csv", "submission/ai_usage.txt", fixture.manifest_path] {
		finding_locations(
			"support-incomplete",
			object.union(project_with_zip({}), {path: $"{fixture.accepted[path]}\n"}),
		) == at_zip
	}
}

test_unsafe_members if {
	every name in [`..\up.txt`, "C:/root.txt"] {
		finding_locations("support-unsafe", project_with_zip({name: ""})) == at_zip
	}
}

test_support_leaks_history if {
	every names in [[".mathmod/events.jsonl"], ["code_v2/a.py", "code_v2/b.py"], ["docs/ChangeLog.txt"]] {
		finding_locations("support-leaks-history", project_with_zip({name: "" | some name in names})) == at_zip
	}
}

pair := {"constraint_id": "C1", "artifact_path": "results/crossings.csv"}

check := object.union(pair, {"passed": true, "artifact_sha256": "12", "observed": "at most 8"})

outcome_findings(rule, outcome) := testing.given(
	$"mathmod/s9/{rule}",
	{"validation": validation},
	fixture.accepted,
) if {
	validation := {"nonce": "ab", "outcome": object.union(fixture.successful_outcome, outcome), "job": {
		"argv": ["python3", "acceptance/validator.py"],
		"request": {"expected_pairs": [pair]},
		"hashes": {"results/crossings.csv": "12"},
	}}
}

reply_findings(rule, checks) := outcome_findings(rule, {"stdout": json.marshal({"nonce": "ab", "checks": checks})})

test_valid_reply_passes if {
	every rule in ["validator-failed", "validator-coverage", "validator-rejected"] {
		reply_findings(rule, [check]) == []
	}
}

test_validator_failed if {
	good := `{"nonce": "ab", "checks": []}`
	every outcome in [
		{"stdout": good, "exit_code": 1}, {"stdout": good, "nonce": "cd"}, {"stdout": ""}, {"stdout": "null"},
		{"stdout": $"ok\n{good}"}, {"stdout": `{"nonce": "cd", "checks": []}`}, {"stdout": `{"nonce": "ab", "checks": [1]}`},
	] {
		outcome_findings("validator-failed", outcome) == at_validator
		outcome_findings("validator-coverage", outcome) == []
	}
}

test_each_pair_is_checked_once if {
	every checks in [[], [check, check], [check, object.union(check, {"constraint_id": "C2"})]] {
		reply_findings("validator-coverage", checks) == at_validator
	}
}

test_check_must_pass_with_evidence if {
	reply_findings("validator-rejected", [object.union(check, {"passed": "true"})]) == ["results/crossings.csv:1"]
	reply_findings("validator-rejected", [pair]) == ["results/crossings.csv:1"]
	reply_findings("validator-rejected", [object.remove(check, ["artifact_sha256"])]) == at_validator
	reply_findings("validator-rejected", [object.union(check, {"observed": 8})]) == at_validator
}

test_validator_not_run_is_reported_only_by_check if {
	finding_locations("validator-not-run", fixture.accepted) == at_record
	testing.given("mathmod/s9/validator-not-run", {"audit": true}, fixture.accepted) == []
}

test_recorded_workers_must_differ if {
	planned := object.union(fixture.accepted, protocol.frozen)
	reset := protocol.set_statuses(planned, {id: "PENDING" |
		some id, _ in fixture_test.parse_file(planned, protocol.state_path).tasks
	})
	every workers, expected in {["a", "a", "a"]: [], ["a", "b", "c"]: [], ["a", "b", " B"]: at_record} {
		patch := [{"op": "add", "path": $"/tasks/{id}/{key}", "value": value} |
			some i, id in ["Q1:ANALYST:anchor", "Q1:COMPUTER:compute", "Q2:ACCEPTOR:accept"]
			some key, value in {"status": "DONE", "worker_id": workers[i]}
		]
		finding_locations("same-identity", fixture_test.apply_patch(reset, protocol.state_path, patch)) == expected
	}
}

trial_findings(rule, results) := testing.given($"mathmod/s9/{rule}", {"trial_results": results}, fixture.accepted)

corruption := {"artifact": pair.artifact_path, "rule": "crossings-limit", "edits": [{"cell": "B3", "text": "10000"}]}

control := {"rejected": []}

accepted_corruption := object.union(corruption, {"rejected": []})

test_validator_that_rejects_a_corruption_passes if {
	every outcome in [{"rejected": [pair]}, {"failure": "it exited with 1"}] {
		every rule in ["validator-untestable", "validator-accepts-corruption", "validator-misses-constraint"] {
			trial_findings(rule, [control, accepted_corruption, object.union(corruption, outcome)]) == []
		}
	}
}

test_validator_that_accepts_every_corruption_fails if {
	trial_findings("validator-accepts-corruption", [control, accepted_corruption]) == at_validator
	trial_findings("validator-misses-constraint", [control, accepted_corruption]) == []
}

test_validator_that_misses_one_constraint_warns if {
	results := [control, accepted_corruption, object.union(corruption, {"rule": "other", "failure": "it exited with 1"})]
	trial_findings("validator-misses-constraint", results) == at_validator
	trial_findings("validator-accepts-corruption", results) == []
}

test_validator_must_pass_control if {
	trial_findings("validator-untestable", [{"failure": "it exited with 1"}, accepted_corruption]) == at_validator
}
