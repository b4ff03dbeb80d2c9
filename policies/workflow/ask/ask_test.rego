package workflow.ask_test

import data.workflow.fixture_test as fx

_ask_next(files) := testing.ask("workflow.next", {}, files)

_ask_resolve(name, files) := testing.ask("workflow.resolve", {"name": name}, files)

# Each case is [role, file, expected error code or "", expected category].
_assert_may_write(files, cases) if {
	every case in cases {
		answer := testing.ask("workflow.may-write", {"role": case[0], "file": case[1]}, files)
		[object.get(answer, "error", ""), answer.category] == array.slice(case, 2, 4)
	}
}

test_next_command_at_each_status if {
	_ask_next({}).command == "evaluate do workflow.init"
	_ask_next(fx.base).command == "evaluate do workflow.start --operator <name>"
	_ask_next(fx.finished).command == "evaluate --pack workflow"
}

test_next_refuses if {
	_ask_next(fx.undeclared_base).error == "no-manifest"
	_ask_next(fx.put_file(fx.running, fx.manifest, "{")).error == "bad-manifest"
	_ask_next(fx.edit_manifest({", max_rounds: 1": ""})).error == "bad-manifest"
	_ask_next(fx.remove_file(fx.base, "agents/coder.md")).error == "bad-manifest"
	_ask_next(fx.put_file(fx.running, fx.state, "{")).error == "bad-state"
	_ask_next(fx.edit_state({`"CP2"`: `"CP9"`})).error == "bad-state"
	_ask_next(fx.put_file(fx.running, ".cannbot/other/state.json", "{")).ok
}

test_next_at_check_stage if {
	answer := _ask_next(fx.edit_state({`"rounds": {}`: `"rounds": {"CP2": 2}, "extra_rounds": {"CP2": 1}`}))
	[answer.status, answer.round, answer.max_rounds, answer.not_by] == ["check", 3, 3, ["cy", "tess"]]
	answer.command == "evaluate do workflow.accept --stage CP2 --by <instance> --score <score>"
	answer.send_back[1].command == "evaluate do workflow.reject --stage CP2 --by <instance> --to test --reason <reason>"
}

test_next_at_work_stage_in_child if {
	state := {
		"operator": "abs", "current_stage": "code", "completed_stages": ["1.10", "CP1"],
		"history": [{"to": "code", "reason": "a"}, {"to": "test", "reason": "b"}, {"to": "code", "reason": "c"}],
	}
	path := ".cannbot/my op/state.json"
	submit := "evaluate do workflow.submit --stage code --by <instance>"
	answer := testing.ask("workflow.next", {"state": path}, fx.put_file(fx.child, path, json.marshal(state)))
	[task.stage | some task in answer.due] == ["code", "test"]
	object.remove(answer, ["ok", "due"]) == answer.due[0]
	answer.due[0] == {
		"status": "work", "stage": "code", "role": "coder", "external": false,
		"round": 1, "max_rounds": null, "not_by": [], "send_back": [],
		"brief": {
			"inputs": [".cannbot/design.md"], "outputs": ["src/"], "skills": ["agent/skills/repo-style/SKILL.md"],
			"write": ["code"], "criteria": "Builds.", "checks": [], "min_score": null, "issues": ["a", "c"],
		},
		"command": $"{submit} --state '{path}'",
		"deliverables": [{"path": "src/", "schema": null, "command": $"{submit} --dry-run --state '{path}'"}],
	}
}

test_resolve if {
	files := object.union(fx.child, {"agent/skills/mine/SKILL.md": "", "agent/skills/flow/SKILL.md": ""})
	_ask_resolve("mine", files) == {
		"ok": true, "name": "mine", "kind": "added",
		"source": "override", "path": "agent/skills/mine/SKILL.md",
	}
	_ask_resolve("repo-build", files).path == $"{fx.clone}/skills/repo-build/SKILL.md"
	_ask_resolve("flow", files).error == "final-overridden"
	_ask_resolve("../skills/mine", files).error == "unknown-component"
	_ask_resolve("flow", fx.undeclared_base).kind == "final"
	_ask_resolve("flow", fx.put_file(fx.base, fx.manifest, "{")).error == "bad-manifest"
}

test_may_write if _assert_may_write(fx.base, [
	["PM", "a/../../b", "outside-workspace", "external"],
	["PM", "$ROOT-2/a", "outside-workspace", "external"],
	["build", ".cannbot/abs/state.json", "", "intermediate"],
	["coder", "src/../.cannbot/state.json", "protected", "intermediate"],
	["coder", ".cannbot/permissions/coder.js", "protected", "intermediate"],
	["PM", "./.cannbot/design.md", "upstream-artifact", "intermediate"],
	["stranger", ".cannbot/notes.md", "", "intermediate"],
	["developer", "src/a.c", "unknown-role", "code"],
	["pm", "src/a.c", "category", "code"],
	["coder", "docs/tests/a.c", "category", "test"],
	["coder", "$ROOT/src/test", "", "code"],
	["test-writer", "tests/a.PY", "", "test"],
	["test-writer", "tests/a.py/Makefile", "extension", "test"],
])

test_may_write_follows_links if {
	files := object.union(fx.base, {"src/a": {"link": "../.cannbot/design.md"}, "src/b": {"link": "../../gone"}})
	_assert_may_write(files, [
		["coder", "src/a", "upstream-artifact", "intermediate"],
		["coder", "src/b/c", "outside-workspace", "external"],
	])
}

test_may_write_without_valid_manifest if {
	_assert_may_write({}, [
		["developer-doc", "src/README.md", "", "code"],
		["developer-doc", "doc/a.txt", "extension", "doc"],
		["qa", "tests/a.c", "category", "test"],
	])
	every content in ["{", "schema: 1"] {
		_assert_may_write({fx.manifest: content}, [["PM", ".cannbot/a", "bad-manifest", "intermediate"]])
	}
}
