package workflow.actions_test

import data.workflow.fixture_test as fx

_run_action(action, flags, files) := testing.do($"workflow.{action}", object.union({"now": _now}, flags), files)

_now := "2026-07-10T08:00:00-03:30"

_saved_state(result) := json.unmarshal(result.files[fx.state])

_accept_flags := {"stage": "CP2", "by": "rae", "score": "64.8"}

_reject_flags := {"stage": "CP2", "by": "rae", "reason": "Slow."}

_paused := fx.edit_state({`"blocked": null`: `"blocked": {"at": "CP2", "reason": "a"}`})

_at_code := fx.edit_state({`"CP2"`: `"code"`, `"code", "test"]`: `"test"]`})

_at_test := fx.edit_state({`"CP2"`: `"test"`, `, "test"]`: "]"})

test_start if {
	state := _saved_state(_run_action("start", {"operator": "abs"}, fx.base))
	object.keys(state.check_digests) == {"CP2"}
	object.remove(state, ["check_digests"]) == {
		"operator": "abs", "current_stage": "1.10", "completed_stages": [], "blocked": null,
		"rounds": {}, "deliverables": {}, "updated_at": _now,
		"history": [{"at": _now, "action": "start", "stage": "1.10"}],
	}
}

test_refusals if {
	work := {"stage": "test", "by": "tess"}
	every case in [
		["submit", work, fx.base, "not-started"],
		["pause", {"reason": "a"}, _paused, "paused"],
		["start", {"operator": "a"}, _paused, "already-started"],
		["resume", {"by": "a"}, fx.finished, "done"],
		["resume", {"by": "a"}, fx.running, "not-paused"],
		["submit", work, fx.running, "wrong-stage"],
		["submit", _accept_flags, fx.running, "wrong-kind"],
		["reject", object.union(_reject_flags, {"by": "cy", "to": "x"}), fx.running, "self-acceptance"],
		["reject", object.union(_reject_flags, {"to": "1.10"}), fx.running, "bad-target"],
		["escalate", object.union(_reject_flags, {"stage": "code"}), _at_code, "bad-target"],
		["accept", _accept_flags, fx.put_file(fx.running, ".cannbot/design.md", "Rows."), "upstream-edited"],
		["submit", work, fx.put_file(_at_test, "tests/test_it.py", ""), "deliverable-missing"],
		[
			"submit", {"stage": "code", "by": "a"},
			fx.put_file(_at_code, "src/deep/it.py", {"link": "x"}), "deliverable-missing",
		],
		["accept", object.remove(_accept_flags, ["score"]), fx.running, "below-threshold"],
	] {
		_run_action(case[0], case[1], case[2]).answer.error == case[3]
	}
}

test_submit_keeps_the_order if {
	files := fx.edit_file(_at_code, fx.state, {`"CP1", "test"]`: `"plugin-pr-1", "CP1", "test"]`})
	state := _saved_state(_run_action("submit", {"stage": "code", "by": "cy"}, files))
	state.completed_stages == ["1.10", "CP1", "code", "test", "plugin-pr-1"]
	object.keys(state.digests) == {"design", "code"}
}

test_unknown_keys_and_numbers_are_kept if {
	files := fx.edit_state({`"scores": {}`: `"x": {"big": 9007199254740993, "none": null, "rate": 1.10}, "y": null`})
	result := _run_action("accept", _accept_flags, files)
	every piece in [`"big": 9007199254740993`, `"none": null`, `"rate": 1.10`, `"y": null`, `"CP2": 64.8`] {
		contains(result.files[fx.state], piece)
	}
	result.answer.status == "done"
}

test_escalation_at_the_limit_pauses_and_resuming_rolls_back if {
	paused := _run_action("escalate", object.union(_reject_flags, {"stage": "test"}), _at_test)
	not paused.failed
	paused.answer.blocked == {
		"at": "test", "reason": "Slow.", "round": 1,
		"loop": "acceptance", "issues": ["Slow."], "back_to": "1.10",
	}
	_saved_state(paused).completed_stages == ["1.10", "CP1", "code"]
	_run_action("resume", {"by": "me"}, paused.files).answer.error == "bound-reached"
	state := _saved_state(_run_action("resume", {"by": "me", "extra-rounds": 2}, paused.files))
	[state.completed_stages, state.actors, state.digests, state.extra_rounds] == [[], {}, {}, {"test": 2}]
	count(state.deliverables) == 3
	state.history[1] == {"at": _now, "action": "resume", "stage": "test", "by": "me"}
}

test_incomplete_pause_can_be_resumed if {
	files := fx.edit_state({`"blocked": null`: `"blocked": {"back_to": 5}`})
	_run_action("resume", {"by": "me"}, files).answer.status == "check"
}

test_init if {
	unusual_names := {
		"agents/1.10.md": fx.format_agent("Go."),
		"agents/developer-doc.md": fx.format_agent("Go."),
		"skills/a: b/SKILL.md": "",
	}
	every files in [{}, fx.undeclared_base, object.union(fx.undeclared_base, unusual_names)] {
		drafted := _run_action("init", {}, files)
		drafted.changed == {fx.manifest}
		fx.report_lines(drafted.files) == []
		_run_action("init", {}, drafted.files).answer.error == "manifest-exists"
	}
}

test_init_declares_contracts if {
	content := fx.format_skill("repo-style", "metadata:\n  inputs: source 2\n", "Go.")
	drafted := _run_action("init", {}, fx.put_file(fx.undeclared_base, "skills/repo-style/SKILL.md", content))
	yaml.unmarshal(drafted.files[fx.manifest]).components["repo-style"] == {"kind": "virtual", "inputs": ["source", "2"]}
}

test_init_in_a_child if {
	path := $"{fx.clone}/{fx.manifest}"
	_run_action("init", {}, fx.remove_file(fx.child, path)).changed == {path}
	_run_action("init", {}, {"agent/skills/a/SKILL.md": "", "agent/init.sh": ""}).answer.error == "no-base"
}

test_init_drafts_the_stages_from_the_table if {
	body := concat("\r\n", [
		"| Role | Duty |", "|---|---|", "| coder | Codes |", "",
		"| Stage | Role | Inputs | Outputs | Criteria |", "|---|---|---|---|---|",
		"| **Phase 1** | | | | |",
		"| 1.10 | architect | request | design | Fixed: all of it |",
		"| ⛔ CP1 | User | design | - | |",
		"| 2 | coder→PM | design | code | Builds |",
		"| 3 | `test-writer` | design (approved) | tests | Runs |",
		"| CP2 | coder | code + tests | verdict | Passes |",
	])
	files := fx.put_file(fx.undeclared_base, "skills/dev-workflow/SKILL.md", fx.format_skill("dev-workflow", "", body))
	drafted := _run_action("init", {}, files).files
	stages := yaml.unmarshal(drafted[fx.manifest]).stages
	[[stage.id, stage.role, stage.inputs, object.get(stage, "accepts", [])] | some stage in stages] == [
		["1.10", "architect", [], []],
		["CP1", "user", ["design"], ["1.10"]],
		["2", "coder", ["design"], []],
		["3", "test-writer", ["design"], []],
		["CP2", "coder", ["code", "tests"], ["2", "3"]],
	]
	fx.report_lines(drafted) == []
}

test_directory_of_empty_files_is_no_deliverable if {
	files := object.union(_at_code, {"src/deep/it.py": "", "src/__pycache__/it.pyc": "x"})
	_run_action("submit", {"stage": "code", "by": "cy"}, files).answer.error == "deliverable-missing"
}

test_score_outside_its_range if {
	_run_action("accept", object.union(_accept_flags, {"score": "101"}), fx.running).answer.error == "bad-score"
	files := fx.edit_file(fx.running, fx.manifest, {"min_score: 64.8": "min_score: 64.8, score_range: [0, 200]"})
	_run_action("accept", object.union(_accept_flags, {"score": "101"}), files).answer.ok
}

test_worker_of_an_earlier_round_cannot_accept if {
	_run_action("reject", _reject_flags, fx.running).answer.error == "bad-target"
	started := _run_action("submit", {"stage": "code", "by": "dan"}, _at_code).files
	rejected := _run_action("reject", object.union(_reject_flags, {"to": "code"}), started).files
	redone := _run_action("submit", {"stage": "code", "by": "eve"}, fx.put_file(rejected, "src/new.py", "y")).files
	_run_action("accept", object.union(_accept_flags, {"by": "Dan "}), redone).answer.error == "self-acceptance"
	_run_action("accept", _accept_flags, redone).answer.status == "done"
}

test_worker_cannot_accept_for_the_user if {
	files := fx.edit_state({`"CP2"`: `"CP1"`, `, "CP1", "code", "test"]`: "]"})
	_run_action("accept", {"stage": "CP1", "by": "ann"}, files).answer.error == "self-acceptance"
}

test_stage_that_rewrites_an_output_waits_for_its_reviewers if {
	stage := "  - {id: tune, role: coder, outputs: [code], criteria: Fast.}\n"
	files := fx.put_file(fx.running, fx.manifest, concat("", [fx.running[fx.manifest], stage]))
	_run_action("submit", {"stage": "tune", "by": "cy"}, files).answer.error == "wrong-stage"
}
