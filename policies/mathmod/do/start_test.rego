package mathmod.do.start_test

import data.mathmod.fixture_test as fixture

_manifest := ".mathmod/input_manifest.json"

_flags := {"contest": "CUMCM", "year": 2026, "problem": "1.10", "questions": 2}

_started := testing.do("mathmod.init", _flags, {"input/a.txt": "a", "input/more/b.csv": "b"}).files

_run_ingest(path, files) := testing.do("mathmod.ingest", {"path": path, "type": "data", "source": "site"}, files)

test_init_writes_project_state_and_empty_manifest if {
	fixture.parse_file(_started, "project.yaml") == _flags
	fixture.parse_file(_started, ".mathmod/state.json").status == "INITIALIZED"
	fixture.parse_file(_started, _manifest) == {"inputs": []}
}

test_init_refuses_existing_project_and_blank_problem if {
	testing.do("mathmod.init", _flags, _started).answer.error == "PROJECT_EXISTS"
	testing.do("mathmod.init", object.union(_flags, {"problem": " "}), {}).answer.error == "PROJECT_INVALID"
}

test_init_keeps_existing_state_and_manifest if {
	files := {_manifest: fixture.anchored[_manifest], ".mathmod/state.json": `{"validity_epoch": 3}`}
	done := testing.do("mathmod.init", _flags, files)
	done.answer.created == ["project.yaml"]
	object.filter(done.files, files) == files
}

test_ingest_adds_entry_with_clean_path if {
	entry := {"path": "input/a.txt", "sha256": crypto.sha256("a"), "type": "data", "source": "site"}
	every path in ["input/a.txt", "./input/a.txt", "input//a.txt"] {
		fixture.parse_file(_run_ingest(path, _started).files, _manifest).inputs == [entry]
	}
}

test_ingest_replaces_first_entry_and_removes_duplicates if {
	[first, second] := fixture.parse_file(fixture.anchored, _manifest).inputs
	again := object.union(first, {"path": "./input/problem.txt"})
	done := _run_ingest("input/problem.txt", fixture.set_value(fixture.anchored, _manifest, "/inputs/-", again))
	fixture.parse_file(done.files, _manifest).inputs == [object.union(first, {"type": "data", "source": "site"}), second]
}

test_ingest_refuses_inputs_that_fail_s0 if {
	files := object.union(_started, {"input/out": {"link": "../../a.txt"}})
	every path in ["", "../a.txt", "input/../input/a.txt", "$ROOT/input/a.txt", `input\a.txt`, "input/out"] {
		_run_ingest(path, files).answer.error == "UNSAFE_PATH"
	}
	every path in ["input/b.txt", "input/A.txt", "input/more", "."] {
		_run_ingest(path, files).answer.error == "INPUT_MISSING"
	}
	blank := {"path": "input/a.txt", "type": "data", "source": " "}
	testing.do("mathmod.ingest", blank, files).answer.error == "SOURCE_REQUIRED"
}

test_ingest_refuses_corrupt_manifest if {
	_run_ingest("input/a.txt", object.union(_started, {_manifest: "{"})).answer.error == "ARTIFACT_CORRUPT"
}

test_bootstrap_writes_only_missing_files if {
	files := object.union(_started, {".mathmod/assumption_ledger.yaml": "mine"})
	done := testing.do("mathmod.bootstrap", {}, files)
	[graph_file, signature_file, registry] := done.answer.created
	fixture.parse_file(done.files, graph_file).questions.Q2 == {"depends_on": [], "consumes": [], "produces": []}
	fixture.parse_file(done.files, signature_file).questions.Q2.objective == "unknown"
	fixture.parse_file(done.files, registry) == {"ambiguities": []}
	done.files[".mathmod/assumption_ledger.yaml"] == "mine"
	testing.do("mathmod.bootstrap", {}, done.files).answer.created == []
}

test_bootstrap_requires_project if testing.do("mathmod.bootstrap", {}, {}).answer.error == "PROJECT_INVALID"

test_command_line_replaces_an_ingested_input if {
	files := object.union(_run_ingest("input/a.txt", _started).files, {"input/a.txt": "edited"})
	_run_ingest("input/a.txt", files).answer.sha256 == crypto.sha256("edited")
	flags := {"path": "input/a.txt", "type": "data", "source": "site", "replace-input": "true"}
	testing.do("mathmod.ingest", flags, files).answer.sha256 == crypto.sha256("edited")
}

test_put_neither_drops_nor_rehashes_an_ingested_input if {
	ingested := _run_ingest("input/a.txt", _started)
	flags := {"path": _manifest, "from": "draft.json"}
	every entries in [[], [object.union(ingested.answer, {"sha256": crypto.sha256("edited")})]] {
		files := object.union(ingested.files, {"draft.json": json.marshal({"inputs": entries})})
		testing.do("mathmod.put", flags, files).answer.error == "INPUT_CHANGED"
		_manifest in testing.do("mathmod.put", object.union(flags, {"replace-input": "true"}), files).changed
	}
	draft := json.marshal({"inputs": [object.union(ingested.answer, {"type": "other"})]})
	_manifest in testing.do("mathmod.put", flags, object.union(ingested.files, {"draft.json": draft})).changed
}

test_put_backs_up_manually_edited_document if {
	edited := `{"inputs": [], "note": "by hand"}`
	files := object.union(_started, {_manifest: edited, "draft.json": `{"inputs": []}`})
	edited in testing.do("mathmod.put", {"path": _manifest, "from": "draft.json"}, files).files
}
