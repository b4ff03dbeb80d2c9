package mathmod.shared_test

import data.mathmod.fixture_test

_project := {"project.yaml": fixture_test.anchored["project.yaml"]}

_own := {
	"s0": ".mathmod/input_manifest.json",
	"s1": ".mathmod/data_card.json",
	"s3": ".mathmod/run_manifest.json",
	"s4": ".mathmod/result_contract.yaml",
	"s5": ".mathmod/claim_registry.json",
	"s7": ".mathmod/review_matrix.json",
	"s9": ".mathmod/independent_acceptance.json",
}

test_missing_file_has_no_schema_finding if {
	every stage, path in _own {
		files := object.remove(fixture_test.anchored, [path])
		testing.alone($"mathmod/{stage}/file-missing", files) == [$"{path}:1"]
		testing.alone($"mathmod/{stage}/schema", files) == []
	}
}

test_invalid_file_is_not_reported_missing if {
	every stage, path in _own {
		files := object.union(fixture_test.anchored, {path: "\n[]"})
		testing.alone($"mathmod/{stage}/schema", files) == [$"{path}:2"]
		testing.alone($"mathmod/{stage}/file-missing", files) == []
	}
}

test_optional_file_may_be_missing_but_not_invalid if {
	testing.alone("mathmod/s2/schema", _project) == []
	corrupt := object.union(_project, {".mathmod/state.json": `{"validity_epoch": "1"}`})
	testing.alone("mathmod/s2/schema", corrupt) == [".mathmod/state.json:1"]
}

test_unparsable_file_is_unreadable if {
	files := object.union(fixture_test.anchored, {"project.yaml": "contest: MCM\nyear: [\n"})
	[finding] := testing.report(files)
	startswith(finding, "core/input/unreadable project.yaml:")
}

test_every_later_gate_needs_the_project_file if {
	files := fixture_test.set_value(fixture_test.anchored, "project.yaml", "/year", "soon")
	every stage in numbers.range(1, 9) {
		"project.yaml:1" in testing.alone($"mathmod/s{stage}/prerequisite", files)
	}
}

test_prerequisites_pass_with_valid_files if {
	files := object.union(fixture_test.solved, {
		".mathmod/run_manifest.json": `{"runs": []}`,
		".mathmod/claim_registry.json": `{"claims": []}`,
		".mathmod/execution_plan.json": `{"tasks": []}`,
		".mathmod/work/paper.md": "# Abstract\n",
	})
	every stage in numbers.range(1, 9) {
		testing.alone($"mathmod/s{stage}/prerequisite", files) == []
	}
}

test_project_in_subdirectory_uses_it_as_root if {
	files := {$"entry/{path}": content | some path, content in object.remove(fixture_test.anchored, [_own.s1])}
	testing.report(files) == ["mathmod/s1/file-missing entry/.mathmod/data_card.json:1"]
}

test_unrelated_project_yaml_is_not_a_marker if {
	files := object.union(fixture_test.anchored, {"site/project.yaml": "contest: chess\n"})
	testing.report(files) == ["mathmod/s2/plan-missing .mathmod/execution_plan.json:1"]
}
