package mathmod.ask.guard_test

_files := {
	".mathmod/state.json": "{}",
	".mathmod/input_manifest.json": `{"inputs": [{"path": "./input/a.csv"}, {"path": "input/link"}, {"path": 1}]}`,
	"input/a.csv": "1",
	"input/link": {"link": "../raw/b.csv"},
	"raw/b.csv": "2",
	"alias": {"link": ".mathmod"},
	"lost": {"link": ".mathmod/new.json"},
	".mathmod/work/back": {"link": ".."},
}

_ask_guard(event, flags) := testing.ask(
	"mathmod.guard",
	object.union(flags, {"event": "event.json"}),
	object.union(_files, {"event.json": event}),
)

_denial_code(tool, tool_input, flags) := _ask_guard(
	json.marshal({"tool_name": tool, "tool_input": tool_input}),
	flags,
).code

test_answer_fields if {
	_ask_guard(`{"tool_name": "Read", "tool_input": {"file_path": ".mathmod"}}`, {}) == {"allow": true, "code": null}
	_ask_guard(`{"tool_name": "Edit", "cwd": ".mathmod/work", "tool_input": {"file_path": "../a"}}`, {}).allow == false
}

test_protected_paths if {
	every path in [".mathmod", "a/../.MATHMOD/a", "alias/a", "lost", ".mathmod/work/back/a", ".mathmod/workers"] {
		_denial_code("Write", {"file_path": path}, {}) == "PROTECTED_PATH"
	}
	every path in [".mathmod/Work/a", ".mathmod.txt", "src/.mathmod/a", ".mathmod/../a", "/tmp/.mathmod/a"] {
		_denial_code("Write", {"file_path": path}, {}) == null
	}
}

test_shell_commands if {
	every command in ["cat a >> .mathmod/a", "ls; rm .math*/*.json", "python3 fix.py .mathmod/state.json"] {
		_denial_code("shell", {"command": command}, {}) == "PROTECTED_PATH"
	}
	every command in ["git add .mathmod", "cp .mathmod/state.json a", "evaluate do mathmod.put --path .mathmod/a"] {
		_denial_code("Bash", {"command": command}, {}) == null
	}
}

test_ingested_inputs if {
	every command in ["echo 2 >> input/a.csv", "rm -r input", "mv input/a.csv b", "tee input/link", "rm input/link"] {
		_denial_code("Bash", {"command": command}, {}) == "PROTECTED_INPUT"
	}
	every command in ["python3 src/a.py input/a.csv", "cp input/a.csv b", "cp b input/new.csv", "mkdir -p input"] {
		_denial_code("Bash", {"command": command}, {}) == null
	}
}

test_removal_of_unreleased_project if {
	event := json.marshal({"tool_name": "Bash", "tool_input": {"command": "rm -rf ../workspace"}})
	_ask_guard(event, {}).code == "PROTECTED_PATH"
	_ask_guard(event, {}).needs_user
	released := object.union(_files, {"event.json": event, ".mathmod/release_manifest.json": "{}"})
	testing.ask("mathmod.guard", {"event": "event.json"}, released).allow
}

test_mcp_mode if {
	every command in ["cd a && evaluate do mathmod.plan", "python3 x/mathmod_pipeline.py", "./execution_protocol.py"] {
		_denial_code("Bash", {"command": command}, {"mcp": "true"}) == "USE_MCP"
		_denial_code("Bash", {"command": command}, {}) == null
	}
	every command in ["evaluate ask mathmod.next", "cat mathmod_pipeline.py", "echo evaluate do mathmod.plan"] {
		_denial_code("Bash", {"command": command}, {"mcp": "true"}) == null
	}
}

test_hint_matches_mcp_mode if {
	event := `{"tool_name": "Write", "tool_input": {"file_path": ".mathmod/a"}}`
	contains(_ask_guard(event, {}).message, "evaluate do mathmod.put")
	contains(_ask_guard(event, {"mcp": "true"}).message, "put_canonical_artifact")
}

test_malformed_events if {
	every event in ["", "{", "[]", "null", "{}", `{"tool_name": 1}`, `{"tool_name": "Bash"}`] {
		_ask_guard(event, {}).code == "EVENT_INVALID"
	}
	every tool_input in [null, "ls", {}, {"command": null}, {"command": 1}, {"command": "echo '"}] {
		_denial_code("Bash", tool_input, {}) == "EVENT_INVALID"
	}
}

test_reingesting_a_changed_input_needs_the_user if {
	manifest := json.marshal({"inputs": [{"path": "input/a.csv", "sha256": crypto.sha256("1")}]})
	ingest := "evaluate do mathmod.ingest --type data --source site --path"
	every scenario, expected in {
		["1", $"{ingest} input/a.csv"]: null,
		["2", $"{ingest} raw/b.csv"]: null,
		["2", $"{ingest}=./input/a.csv"]: "INPUT_CHANGED",
		["2", $"{ingest} $file"]: "INPUT_CHANGED",
		["1", $"python3 clean.py && {ingest} input/a.csv"]: "INPUT_CHANGED",
	} {
		files := object.union(_files, {
			".mathmod/input_manifest.json": manifest,
			"input/a.csv": scenario[0],
			"event.json": json.marshal({"tool_name": "Bash", "tool_input": {"command": scenario[1]}}),
		})
		testing.ask("mathmod.guard", {"event": "event.json"}, files).code == expected
	}
}
