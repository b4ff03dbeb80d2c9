package workflow.manifest_test

import data.workflow.fixture_test as fx

test_absent if fx.assert_findings("manifest/absent", fx.undeclared_base, [fx.manifest_line(1)])

test_invalid if {
	fx.assert_findings("manifest/invalid", fx.edit_manifest({`id: "1.10"`: "id: 1.10"}), [fx.manifest_line(19)])
}

test_schema_violation_is_one_finding if {
	every case in [
		[{"id: test,": "id: code,"}, 22],
		[{"path: src/": "path: ../src/"}, 16],
		[{"path: src/": "path: /src/"}, 16],
		[{"[.py]": "[py]"}, 11],
		[{"{external: true}": "null"}, 12],
		[{"max_rounds: 2": "max_rounds: two"}, 23],
		[{"name: dev": "name: dev\noverrides: agent"}, 3],
	] {
		fx.report_lines(fx.edit_manifest(case[0])) == [$"manifest/invalid {fx.manifest_line(case[1])}"]
	}
}

test_manifest_that_is_not_a_mapping if {
	fx.report_lines(fx.put_file(fx.base, fx.manifest, "- a")) == [$"manifest/invalid {fx.manifest_line(1)}"]
	fx.report_lines(fx.put_file(fx.base, fx.manifest, "a: 1\na: 2")) == [$"core/input/unreadable {fx.manifest_line(2)}"]
}

test_child_manifest if {
	every rest in ["extends: .", "extends: null", "extends: ../base"] {
		fx.report_lines(fx.put_file(
			fx.child,
			fx.manifest,
			$"schema: 1\n{rest}",
		)) == [$"manifest/invalid {fx.manifest_line(2)}"]
	}
	fx.report_lines(fx.put_file(
		fx.child,
		fx.manifest,
		"schema: 1\nextends: gone",
	)) == [$"manifest/file-missing {fx.manifest_line(2)}"]
}

test_previous_manifest if {
	files := fx.edit_manifest({"name: dev": "name: dev\nprevious: v1.yaml"})
	fx.report_lines(files) == [$"manifest/file-missing {fx.manifest_line(3)}"]
	old := replace(fx.base[fx.manifest], "schema: 1", "schema: 0")
	fx.report_lines(fx.put_file(files, "v1.yaml", old)) == ["manifest/invalid v1.yaml:1"]
}

test_unknown_reference if {
	fx.assert_findings(
		"manifest/unknown-reference",
		fx.edit_manifest({"workflow_skill: flow": "workflow_skill: flw"}),
		[fx.manifest_line(3)],
	)
}

test_an_unknown_name_is_one_finding if {
	every case in [
		[{"role: architect": "role: architekt"}, 19],
		[{"inputs: [request]": "inputs: [reqest]"}, 19],
		[{"skills: [repo-style]": "skills: [style]"}, 21],
		[{`back_to: ["1.10"]`: `back_to: ["1.1"]`}, 22],
		[{"outputs: [tests]": "outputs: [tsets]", "[code, tests]": "[code]"}, 22],
	] {
		fx.report_lines(fx.edit_manifest(case[0])) == [$"manifest/unknown-reference {fx.manifest_line(case[1])}"]
	}
}

test_stage_order if {
	every replacement in ["back_to: [CP1]", "back_to: [test]", "back_to: [CP2]"] {
		fx.assert_findings(
			"manifest/stage-order",
			fx.edit_manifest({`back_to: ["1.10"]`: replacement}),
			[fx.manifest_line(22)],
		)
	}
	fx.assert_findings("manifest/stage-order", fx.edit_manifest({", given: true": ""}), [fx.manifest_line(19)])
	fx.assert_findings(
		"manifest/stage-order",
		fx.edit_manifest({"inputs: [request]": "inputs: [design]"}),
		[fx.manifest_line(19)],
	)
}

test_file_missing if {
	files := object.remove(fx.base, ["agents/coder.md", "skills/flow/SKILL.md"])
	fx.assert_findings("manifest/file-missing", files, [fx.manifest_line(5), fx.manifest_line(10)])
	fx.assert_findings(
		"manifest/file-missing",
		fx.put_file(files, "agents/team/coder.md", fx.format_agent("Go.")),
		[fx.manifest_line(5)],
	)
}

test_inconsistent_checks_and_scores if {
	every fields in [
		"checks: [{}]", "checks: [{argv: [make], gate: a/b}]", "checks: [{gate: a/b, score: true}]",
		"checks: [{argv: [a], score: true}, {argv: [b], score: true}]", "checks: [{argv: []}]", "checks: [{gate: a}]",
		"score_range: [5, 1]", "score_range: [0, 10], min_score: 11",
	] {
		files := fx.edit_manifest({"criteria: Builds.": $"criteria: Builds., {fields}"})
		fx.report_lines(files) == [$"manifest/invalid {fx.manifest_line(21)}"]
	}
}

test_roles_in_the_host_directory if {
	agent := fx.base["agents/coder.md"]
	registered := object.union(fx.base, {".claude/agents/coder.md": agent, ".claude/agents/helper.md": "Run CP2."})
	fx.report_lines(registered) == []
	fx.report_lines(fx.remove_file(registered, "agents/coder.md")) == []
}
