package workflow.override_test

import data.workflow.fixture_test as fx

_file := "agent/skills/repo-style/SKILL.md"

_with_front_matter(extra) := fx.put_file(fx.child, _file, fx.format_skill("repo-style", extra, "Go."))

_with_added_skill(directory, name) := fx.put_file(
	fx.child,
	$"agent/skills/{directory}/SKILL.md",
	fx.format_skill(name, "", "Go."),
)

test_final_component if {
	files := object.union(_with_added_skill("flow", "flow"), {
		"agent/agents/team/coder.md": "Mine.",
		"agent/agents/helper.md": "New.",
		"agent/AGENTS.md": "Mine.",
	})
	fx.assert_findings("override/final-component", files, ["agent/agents/team/coder.md:1", "agent/skills/flow/SKILL.md:1"])
}

test_custom_override_directory if {
	files := object.union(fx.child, {
		fx.manifest: $"schema: 1\nextends: {fx.clone}/\noverrides: ours/",
		"ours/skills/flow/SKILL.md": fx.format_skill("flow", "", "Go."),
	})
	fx.report_lines(files) == ["override/final-component ours/skills/flow/SKILL.md:1"]
}

test_orchestration if {
	files := fx.put_file(fx.child, fx.manifest, $"schema: 1\nextends: {fx.clone}\nroles: 5")
	fx.assert_findings("override/orchestration", files, [fx.manifest_line(3)])
	count(fx.report_lines(files)) == 1
}

test_name_mismatch if {
	fx.assert_findings("override/name-mismatch", _with_added_skill("mine", "flow"), ["agent/skills/mine/SKILL.md:2"])
	fx.assert_findings(
		"override/name-mismatch",
		_with_added_skill("workflow-x", "x"),
		["agent/skills/workflow-x/SKILL.md:2"],
	)
	fx.assert_findings("override/name-mismatch", _with_added_skill("mine", "ours"), [])
}

test_near_miss if {
	fx.assert_findings("override/near-miss", _with_added_skill("Repo_Build", "x"), ["agent/skills/Repo_Build/SKILL.md:1"])
}

test_contract_mismatch if {
	every declared in ["level source", "[source]", `""`] {
		fx.assert_findings(
			"override/contract-mismatch",
			_with_front_matter($"metadata:\n  inputs: {declared}\n"),
			[$"{_file}:5"],
		)
	}
	every declared in ["source   level", "[source, level]", "null"] {
		fx.report_lines(_with_front_matter($"metadata:\n  inputs: {declared}\n")) == []
	}
}

test_invocation_changed if {
	every line in ["user-invocable: false", "disable-model-invocation: true", "arguments: [file]"] {
		fx.assert_findings("override/invocation-changed", _with_front_matter($"{line}\n"), [$"{_file}:4"])
	}
	fx.report_lines(_with_front_matter("user-invocable: True\narguments: []\n")) == []
}

test_unreadable_front_matter_is_empty if {
	files := object.union(fx.child, {
		_file: "---\nname: [\n---\n",
		$"{fx.clone}/skills/repo-style/SKILL.md": fx.format_skill("repo-style", "arguments: file\n", "Go."),
	})
	fx.report_lines(files) == [$"override/invocation-changed {_file}:1"]
}
