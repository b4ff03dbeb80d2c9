package workflow.structure_test

import data.workflow.fixture_test as fx

test_shared_domain if {
	fx.assert_findings(
		"structure/shared-domain",
		fx.edit_manifest({"domain: build": "domain: style"}),
		[fx.manifest_line(7)],
	)
}

test_no_default if {
	fx.assert_findings(
		"structure/no-default",
		fx.remove_file(fx.base, "skills/repo-build/SKILL.md"),
		[fx.manifest_line(7)],
	)
}

test_concrete_path if {
	files := object.union(fx.base, {
		"agents/coder.md": fx.format_agent("[a](../skills/repo%2Dstyle/SKILL.md#top)\n[b](../skills/flow/SKILL.md)"),
		"skills/flow/references/a.md": "`[a](../../repo-build/x.md)`\n\n[b]: ../../repo-build/x.md\n",
		"skills/repo-style/SKILL.md": fx.format_skill("repo-style", "", "[c](../repo-build/SKILL.md)"),
	})
	fx.assert_findings("structure/concrete-path", files, ["agents/coder.md:5", "skills/flow/references/a.md:3"])
}

test_child_has_no_findings_for_its_base if {
	fx.report_lines(fx.put_file(fx.child, $"{fx.clone}/agents/coder.md", "[a](../skills/repo-style/a.md) at CP2")) == []
}
