package mathmod.release_test

import data.mathmod.fixture_test

path := ".mathmod/release_manifest.json"

stages := [$"S{number}" | some number in numbers.range(0, 9)]

stamp := {"generation": 2, "validity_epoch": 1}

recorded := object.union(
	{name: json.marshal(object.union(stamp, {"status": "PASS"})) |
		some stage in stages
		name := $".mathmod/receipts/{stage}.json"
	},
	{
		"project.yaml": fixture_test.anchored["project.yaml"],
		"results/a.csv": "1\n",
		".mathmod/state.json": json.marshal(object.union(stamp, {"status": "VALIDATED"})),
		".mathmod/report.json": json.marshal(stamp),
		".mathmod/independent_acceptance.json": `{"validator_path": "check.py"}`,
	},
)

released := object.union(recorded, {path: json.marshal(object.union(stamp, {
	"created_at": "2030-05-01T08:00:00Z",
	"support_zip": "out.zip",
	"gates": {stage: "PASS" | some stage in stages},
	"files": {name: crypto.sha256(content) | some name, content in recorded},
}))})

finding_locations(rule, files) := testing.alone($"mathmod/release/{rule}", files)

ask_status(files) := testing.ask("mathmod.status", {}, files)

test_untracked_changes_do_not_affect_release if {
	files := object.union(released, {
		".mathmod/work/notes.md": "", ".mathmod/events.jsonl": "{", "README.md": "", "results/~$a.xlsx": "",
	})
	every rule in ["manifest-missing", "manifest-invalid", "generation-mismatch", "file-changed", "file-unlisted"] {
		finding_locations(rule, files) == []
	}
	ask_status(files) == object.union(stamp, {"status": "RELEASE_READY", "release_ready": true, "problems": []})
}

test_state_without_manifest_is_not_released if {
	files := fixture_test.set_value(recorded, ".mathmod/state.json", "/release_ready", true)
	finding_locations("manifest-missing", files) == [$"{path}:1"]
	ask_status(files) == object.union(
		stamp,
		{"status": "VALIDATED", "release_ready": false, "problems": ["manifest-missing"]},
	)
}

test_invalid_manifests if {
	every files in [
		object.union(released, {path: "{"}),
		object.union(released, {path: "{}"}),
		fixture_test.set_value(released, path, "/files/..~1x", "0"),
		fixture_test.set_value(released, path, "/support_zip", "/out.zip"),
		fixture_test.remove_value(released, path, "/gates/S7"),
	] {
		finding_locations("manifest-invalid", files) == [$"{path}:1"]
		ask_status(files).problems == ["manifest-invalid"]
	}
}

test_every_record_must_match_manifest if {
	every files in [
		fixture_test.set_value(released, path, "/generation", 3),
		fixture_test.set_value(released, ".mathmod/state.json", "/status", "AUDITED"),
		fixture_test.set_value(released, ".mathmod/report.json", "/validity_epoch", 0),
		fixture_test.set_value(released, ".mathmod/receipts/S9.json", "/status", "FAIL"),
		object.remove(released, [".mathmod/receipts/S0.json"]),
		object.union(released, {".mathmod/report.json": "[]"}),
	] {
		finding_locations("generation-mismatch", files) == [$"{path}:1"]
	}
}

test_changed_files if {
	finding_locations("file-changed", object.union(released, {"results/a.csv": "1\r\n"})) == ["results/a.csv:1"]
	finding_locations("file-changed", object.remove(released, ["results/a.csv"])) == ["results/a.csv:1"]
}

test_added_files if {
	added := [".mathmod/deferred.json", "check.py", "out.zip", "src/a/b.py"]
	finding_locations(
		"file-unlisted",
		object.union(released, {name: "" | some name in added}),
	) == [$"{name}:1" | some name in added]
}

test_status_refuses_corrupt_state if {
	ask_status(object.union(released, {".mathmod/state.json": "{"})).error == "STATE_CORRUPT"
}
