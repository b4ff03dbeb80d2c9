package mathmod.s0_test

import data.mathmod.fixture_test as fixture

_manifest := ".mathmod/input_manifest.json"

_finding_locations(rule, files) := testing.alone($"mathmod/s0/{rule}", files)

_set_manifest_value(pointer, value) := fixture.set_value(fixture.anchored, _manifest, pointer, value)

_project_with(files) := object.union(fixture.anchored, files)

_at_manifest := [$"{_manifest}:1"]

_rules := ["no-statement", "unsafe-path", "duplicate-input", "input-missing", "input-hash", "unlisted-input"]

_locations_by_rule(files) := {rule: locations |
	some rule in _rules
	locations := _finding_locations(rule, files)
	locations != []
}

test_valid_manifest_passes if _locations_by_rule(fixture.anchored) == {}

test_no_statement if {
	_locations_by_rule(_set_manifest_value("/inputs/0/type", "other")) == {"no-statement": _at_manifest}
}

test_unsafe_path_is_only_finding_for_entry if {
	every path in ["input/../input/problem.txt", `input\problem.txt`] {
		_locations_by_rule(_set_manifest_value("/inputs/0/path", path)) == {"unsafe-path": _at_manifest}
	}
}

test_absolute_or_empty_path_is_unsafe if {
	every path in ["/input/problem.txt", "C:/problem.txt", ""] {
		_finding_locations("unsafe-path", _set_manifest_value("/inputs/0/path", path)) == _at_manifest
	}
}

test_symlink_outside_project_is_unsafe if {
	files := _project_with({"input/problem.txt": {"link": "../../problem.txt"}})
	_locations_by_rule(files) == {"unsafe-path": _at_manifest}
}

test_equivalent_paths_are_equal if {
	_locations_by_rule(_set_manifest_value("/inputs/0/path", "./input//problem.txt")) == {}
	entry := object.union(fixture.parse_file(fixture.anchored, _manifest).inputs[0], {"path": "./input/problem.txt"})
	_locations_by_rule(_set_manifest_value("/inputs/-", entry)) == {"duplicate-input": _at_manifest}
}

test_missing_input_has_no_hash_finding if {
	_locations_by_rule(object.remove(fixture.anchored, ["input/problem.txt"])) == {"input-missing": _at_manifest}
}

test_changed_input if {
	_locations_by_rule(_project_with({"input/problem.txt": "Another."})) == {"input-hash": _at_manifest}
}

test_hash_is_case_insensitive if {
	hash := upper(crypto.sha256(fixture.anchored["input/problem.txt"]))
	_locations_by_rule(_set_manifest_value("/inputs/0/sha256", hash)) == {}
}

test_unlisted_input_is_reported_unless_ignored if {
	files := _project_with({"input/more/a.csv": "", "input/~$a.xlsx": "", "input/.DS_Store": "", "input/Thumbs.db": ""})
	_locations_by_rule(files) == {"unlisted-input": ["input/more/a.csv:1"]}
}

test_symlinked_directory_is_expanded if {
	_finding_locations(
		"unlisted-input",
		_project_with({"input/more": {"link": "../raw"}, "raw/a.csv": ""}),
	) == ["input/more/a.csv:1"]
}

test_malformed_manifest_skips_rules if {
	every content in ["[]", `{"inputs": null}`, `{"inputs": [{"path": 1}]}`] {
		_locations_by_rule(_project_with({_manifest: content})) == {}
	}
}
