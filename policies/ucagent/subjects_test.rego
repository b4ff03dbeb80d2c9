package ucagent.subjects_test

import data.ucagent.lib.fixture_test as fixture

test_config_is_detected_by_its_text if {
	testing.places("ucagent/config/list-item", {
		"a.yaml": "mission: $(A: b)\nstage:\nx: [1]",
		"b.yml": "\ufeffstage[0]: a\r\nx: [1]",
		"c.yaml": "plugin:\n  search_paths: [1]",
		"d/.ucagent/setting.yaml": "x: [1]",
		"only-one-key.yaml": "mission: a\nx: [1]",
		"indented.yaml": "permission: a\nx:\n  mission: a\n  stage: [1]",
		"other-plugin.yaml": "plugin: [1]",
		"build/lib/a.yaml": "stage[0]: a\nx: [1]",
	}) == ["a.yaml:3", "b.yml:2", "c.yaml:2", "d/.ucagent/setting.yaml:1"]
}

test_a_project_registers_the_entry_point_group if {
	testing.places("ucagent/manifest/missing", {
		"a/pyproject.toml": `[project.entry-points."ucagent.plugins"]`,
		"b/pyproject.toml": "[project.entry-points]\n'ucagent.plugins' = {}",
		"core/pyproject.toml": `packages = ["ucagent", "ucagent.plugins"]`,
	}) == ["a/pyproject.toml:1", "b/pyproject.toml:1"]
}

test_a_link_out_of_the_workspace_is_unreadable if {
	every name in [
		"a_functions_and_checks.md",
		"ucagent-plugin.toml",
		".ucagent/runtime_config.json",
		fixture.config_path,
	] {
		$"core/input/unreadable {name}:1" in testing.report({name: {"link": "/nowhere/a"}})
	}
}

test_a_workflow_of_a_broken_project_may_name_its_checkers if {
	flow := "mission: {name: m}\nstage:\n- {name: a, desc: d, task: [t], checker: [{name: c, clss: Own}]}\n"
	every broken in ["ucagent-plugin.toml", fixture.provider_path] {
		result := testing.report(fixture.build_workflow("", flow, {broken: "("}))
		$"core/input/unreadable {broken}:1" in result
		not contains(concat(" ", result), "checker-foreign")
	}
	testing.places("ucagent/workflow/checker-foreign", {"a.yaml": flow, "b/ucagent-plugin.toml": ""}) == ["a.yaml:3"]
}
