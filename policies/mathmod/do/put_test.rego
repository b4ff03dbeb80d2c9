package mathmod.do.put_test

import data.library.mathmod.examples
import data.mathmod.fixture_test as fixture

_graph := ".mathmod/question_graph.yaml"

_ledger := ".mathmod/assumption_ledger.yaml"

_contract := ".mathmod/result_contract.yaml"

_matrix := ".mathmod/review_matrix.json"

_route := ".mathmod/routes/Q1.json"

_project_with(files) := object.union(fixture.solved, files)

_run_put(path, draft, flags, files) := testing.do(
	"mathmod.put",
	object.union(flags, {"path": path, "from": "$ROOT/draft"}),
	object.union(files, {"draft": draft}),
)

_put_error(path, draft, flags, files) := _run_put(path, draft, flags, files).answer.error

_put_whole_file(path, value, files) := fixture.parse_file(_run_put(path, json.marshal(value), {}, files).files, path)

_put_question(path, value, question, files) := fixture.parse_file(done.files, path) if {
	done := _run_put(path, json.marshal(value), {"question": question}, files)
	done.answer == {"path": path, "sha256": crypto.sha256(done.files[path])}
}

test_whole_file_preserves_bytes if {
	draft := "\ufeff# 无\r\nassumptions: []\r\n"
	done := _run_put($"./{_ledger}", draft, {}, fixture.solved)
	done.files[_ledger] == draft
	done.answer == {"path": _ledger, "sha256": crypto.sha256(draft)}
}

test_inline_json_is_accepted_for_yaml_and_markdown if {
	done := _run_put(_ledger, `{"assumptions": [], "note": "\ud835\udc65"}`, {}, fixture.solved)
	fixture.parse_file(done.files, _ledger).note == "𝑥"
	page := ".mathmod/external_anchor.md"
	every draft in [`"# A\n"`, "# A\n"] {
		_run_put(page, draft, {}, fixture.solved).files[page] == "# A\n"
	}
}

test_only_authored_files_are_writable if {
	every path in ["project.yaml", ".mathmod/state.json", ".mathmod/routes/Q01.json", $"src/../{_ledger}", ""] {
		_put_error(path, "{}", {}, fixture.solved) == "NOT_WRITABLE"
	}
	linked := _project_with({_ledger: {"link": "state.json"}, ".mathmod/routes": {"link": "../src"}, "src/a.py": ""})
	_put_error(_ledger, "assumptions: []", {}, linked) == "NOT_WRITABLE"
	_put_error(_route, "{}", {}, linked) == "NOT_WRITABLE"
}

test_question_flag_requires_known_question_and_shared_file if {
	_put_error(_route, "{}", {"question": "Q3"}, fixture.solved) == "UNKNOWN_QUESTION"
	_put_error(_route, "{}", {"question": "Q1"}, fixture.solved) == "NOT_SHARED"
	_put_error(".mathmod/routes/Q3.json", "{}", {}, fixture.solved) == "UNKNOWN_QUESTION"
}

_planned := testing.do("mathmod.protocol-init", {}, testing.do("mathmod.plan", {}, fixture.solved).files).files

_running := testing.do("mathmod.claim", {"task-id": "Q1:ANALYST:anchor", "worker": "w"}, _planned).files

test_running_task_must_be_named_and_own_file if {
	_put_error(_ledger, "", {}, _running) == "TASK_REQUIRED"
	own := {"task-id": "Q1:ANALYST:anchor"}
	_put_error(_ledger, "", own, fixture.solved) == "NO_PLAN"
	_put_error(_ledger, "", {"task-id": "x"}, _running) == "UNKNOWN_TASK"
	_put_error(_ledger, "", {"task-id": "Q2:ANALYST:anchor"}, _running) == "TASK_NOT_RUNNING"
	_put_error(_contract, "", own, _running) == "NOT_OWNER"
	_put_error(".mathmod/routes/Q2.json", "", own, _running) == "NOT_OWNER"
	_run_put(_route, json.marshal(examples.route), own, _running).answer.path == _route
	_put_error(_ledger, "", {}, _project_with({".mathmod/execution_state.json": "{"})) == "STATE_CORRUPT"
}

_failed_rules(path, draft) := {finding.rule | some finding in answer.findings} if {
	answer := _run_put(path, draft, {}, fixture.solved).answer
	answer.error == "ARTIFACT_INVALID"
}

test_draft_gets_gate_findings if {
	_failed_rules(_ledger, "assumptions: [") == {"core/input/unreadable"}
	_failed_rules(_ledger, "") == {"mathmod/s1/schema"}
	_failed_rules(".mathmod/input_manifest.json", "[]") == {"mathmod/s0/schema"}
	_failed_rules(".mathmod/problem_signature.yaml", "questions: {Q1: {objective: x}}") == {"mathmod/s1/signature-value"}
	_failed_rules(_route, `{"candidates": 1}`) == {"mathmod/s2/route-schema"}
	_failed_rules(".mathmod/probes.json", "{}") == {"mathmod/s2/route-schema"}
}

test_missing_draft_is_invalid if {
	done := testing.do("mathmod.put", {"path": _ledger, "from": "$ROOT/none"}, fixture.solved)
	done.answer.error == "ARTIFACT_INVALID"
}

test_other_rules_and_files_are_not_checked if {
	cyclic := {"questions": {"Q1": {"depends_on": ["Q1"], "consumes": [], "produces": []}}}
	files := _project_with({_ledger: "[", ".mathmod/problem_card.yaml": "[]", ".mathmod/probes.json": "{}"})
	_put_whole_file(_graph, cyclic, files) == cyclic
	_put_whole_file(_route, examples.route, files) == examples.route
}

test_selection_and_frozen_hashes_are_preserved if {
	forged := object.union(examples.route, {"selection": {"candidate_id": "forged"}})
	_put_whole_file(_route, forged, fixture.solved) == examples.route
	_put_whole_file(_route, forged, _project_with({_route: `{"selection": {"a": 1}}`})).selection == {"a": 1}
	path := ".mathmod/claim_registry.json"
	files := _project_with({path: `{"frozen": {"a": "1"}, "claims": []}`})
	_put_whole_file(path, {"frozen": 1, "claims": []}, files) == {"frozen": {"a": "1"}, "claims": []}
	_put_question(path, {"frozen": {"b": "2"}, "claims": []}, "Q1", files).frozen == {"a": "1"}
}

test_missing_hashes_are_computed_and_provided_hashes_kept if {
	path := ".mathmod/independent_acceptance.json"
	draft := {"producer_id": "a", "validator_id": "b", "validator_path": "v.py", "registry_sha256": "old"}
	_put_whole_file(path, draft, _project_with({"v.py": "x"})) == object.union(draft, {
		"contract_sha256": crypto.sha256(fixture.solved[_contract]),
		"validator_sha256": crypto.sha256("x"),
	})
	_failed_rules(path, json.marshal(draft)) == {"mathmod/s9/schema"}
}

test_merge_replaces_whole_entry if {
	node := {"depends_on": [], "consumes": [], "produces": ["no", "1.10", "需求"], "n": 12345678901234567890123}
	done := _run_put(_graph, json.marshal({"questions": {"Q1": node, "Q2": node}}), {"question": "Q2"}, fixture.solved)
	expected := {"questions": {"Q1": examples.question_graph.questions.Q1, "Q2": node}}
	document.parse(done.files[_graph], {"format": "yaml"}).value == expected
}

test_noop_merge_preserves_stored_bytes if {
	files := _project_with({_ledger: "assumptions: [] # none\n"})
	_run_put(_ledger, "assumptions: []", {"question": "Q1"}, files).files[_ledger] == files[_ledger]
}

_build_assumption(id, questions, description) := object.union(examples.assumption_ledger.assumptions[0], {
	"id": id,
	"questions": questions,
	"text": description,
})

_old := [_build_assumption(id, questions, "old") |
	some id, questions in {"a": ["Q1"], "b": ["Q2"], "c": ["Q1", "Q2"], "d": ["Q1"]}
]

_with_assumptions := _project_with({_ledger: json.marshal({"assumptions": _old})})

test_merged_items_keep_position_or_are_appended if {
	[added, other, changed] := [
		_build_assumption("e", ["Q1"], "new"),
		_build_assumption("b", ["Q2"], "new"),
		_build_assumption("a", ["Q1"], "new"),
	]
	merged := _put_question(_ledger, {"assumptions": [added, other, changed]}, "Q1", _with_assumptions)
	merged.assumptions == [changed, _old[1], _old[2], added]
}

test_duplicate_draft_id_loses_no_item if {
	twins := [_build_assumption("a", ["Q1"], "one"), _build_assumption("a", ["Q1"], "two")]
	array.slice(_put_question(_ledger, {"assumptions": twins}, "Q1", _with_assumptions).assumptions, 0, 2) == twins
}

test_id_of_another_question_is_refused if {
	_put_error(
		_ledger,
		json.marshal({"assumptions": [_build_assumption("b", ["Q1"], "new")]}),
		{"question": "Q1"},
		_with_assumptions,
	) == "ID_TAKEN"
}

test_unowned_draft_item_is_refused if {
	mistyped := object.union(_build_contract("results/a.csv", "a"), {"rules": _build_contract("results/a.cvs", "a").rules})
	drafts := [
		[_ledger, {"assumptions": [_build_assumption("e", ["q1"], "new")]}],
		[_ledger, {"assumptions": [_build_assumption("e", ["q1", "Q2"], "new")]}],
		[_ledger, {"assumptions": [_build_assumption("e", [], "new")]}],
		[_graph, {"questions": {"问题1": examples.question_graph.questions.Q1}}],
		[".mathmod/probes.json", {"probes": [{"id": "P1", "question": "1", "finding": "x"}]}],
		[_contract, mistyped],
	]
	every draft in drafts {
		_put_error(draft[0], json.marshal(draft[1]), {"question": "Q1"}, fixture.solved) == "NO_QUESTION"
	}
}

test_unowned_stored_item_is_allowed if {
	stored := {"assumptions": [_build_assumption("a", [], "old")]}
	_put_question(_ledger, stored, "Q1", _project_with({_ledger: json.marshal(stored)})) == stored
}

test_merge_into_missing_file if {
	probes := [{"id": question, "question": question, "finding": "x"} | some question in ["Q1", "Q2"]]
	_put_question(".mathmod/probes.json", {"probes": probes}, "Q2", fixture.solved) == {"probes": [probes[1]]}
}

test_corrupt_file_requires_whole_file if {
	files := _project_with({_ledger: "assumptions: ["})
	_put_error(_ledger, "assumptions: []", {"question": "Q1"}, files) == "ARTIFACT_CORRUPT"
	_put_whole_file(_ledger, {"assumptions": []}, files) == {"assumptions": []}
}

_build_contract(path, id) := {
	"artifacts": [{"path": path, "question": "Q1"}],
	"rules": [{"id": id, "artifact": path, "kind": "exists"}],
}

test_rules_are_merged_with_their_artifacts if {
	stored := examples.result_contract
	draft := _build_contract("results/new.csv", "new")
	others := [rule | some rule in stored.rules; rule.artifact == "results/crossings.csv"]
	_put_question(_contract, draft, "Q1", fixture.solved) == {
		"artifacts": [stored.artifacts[1], draft.artifacts[0]],
		"rules": array.concat(others, draft.rules),
	}
	every taken in [_build_contract("./results/crossings.csv", "new"), _build_contract("results/new.csv", others[0].id)] {
		_put_error(_contract, json.marshal(taken), {"question": "Q1"}, fixture.solved) == "ID_TAKEN"
	}
}

test_cells_for_another_paper_are_dropped if {
	cells := {"intent": {"verdict": "PASS", "note": "x"}}
	stored := {"paper_sha256": crypto.sha256("one"), "questions": {"Q1": cells}}
	files := _project_with({_matrix: json.marshal(stored), ".mathmod/work/paper.md": "one"})
	draft := {"questions": {"Q2": cells}}
	_put_question(_matrix, draft, "Q2", files) == object.union(stored, draft)
	revised := object.union(files, {".mathmod/work/paper.md": "two"})
	_put_question(_matrix, draft, "Q2", revised) == object.union(draft, {"paper_sha256": crypto.sha256("two")})
}
