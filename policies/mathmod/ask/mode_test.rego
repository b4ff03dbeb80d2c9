package mathmod.ask.mode_test

import data.mathmod.fixture_test as fixture

_detected_mode(files) := testing.ask("mathmod.mode", {}, files).mode

_next_commands(files) := [_strip_command(line) | some line in testing.ask("mathmod.mode", {}, files).next]

_strip_command(line) := regex.replace(line, `^evaluate | --root .*$`, "")

_project_with_status(status) := object.union(
	fixture.solved,
	{".mathmod/execution_state.json": json.marshal({"tasks": rows})},
) if {
	rows := {"Q1:ANALYST:anchor": {"status": status}}
}

test_empty_directory_starts_with_init if {
	_detected_mode({"src/.keep": ""}) == "forge"
	_next_commands({}) == [
		"do mathmod.init --contest <contest> --year <year> --problem <problem> --questions <questions>",
		"ask mathmod.resume",
	]
}

test_intent_overrides_detected_mode if {
	every intent in ["repair", "finalize"] {
		answer := testing.ask("mathmod.mode", {"intent": intent}, _project_with_status("READY"))
		answer.mode == intent
		startswith(answer.next[0], $"evaluate do mathmod.{intent}")
	}
}

test_unfinished_work_is_resumed if {
	_detected_mode(_project_with_status("FAILED")) == "resume"
	_detected_mode(_project_with_status("no status")) == "resume"
	invalidated := {".mathmod/state.json": `{"validity_epoch": 1}`}
	_detected_mode(object.union(_project_with_status("DONE"), invalidated)) == "resume"
	_detected_mode(_project_with_status("DONE")) == "audit"
}

test_anchored_project_gets_full_audit if _next_commands(fixture.solved) == ["do mathmod.audit"]

test_unanchored_project_gets_gate_checks if {
	rest := ["--gate mathmod/s6", "--gate mathmod/s8", "ask mathmod.resume"]
	unanchored := object.remove(fixture.solved, [".mathmod/external_anchor.md"])
	_next_commands(unanchored) == array.concat(["--gate mathmod/s4"], rest)
	_next_commands({"project.yaml": fixture.anchored["project.yaml"], "src/a.py": ""}) == rest
}
