package workflow.style_test

import data.workflow.fixture_test as fx

_file := "skills/repo-style/SKILL.md"

_reference_file := "skills/repo-style/references/naming.md"

_with_skill_body(body) := fx.put_file(fx.base, _file, fx.format_skill("repo-style", "", body))

_repeat_string(times, piece) := concat("", [piece | some _ in numbers.range(1, times)])

_format_rule_lines(first, last) := concat("", [line |
	some n in numbers.range(first, last)
	line := $"  Rule {n} is long enough to count.\n"
])

test_not_a_router if {
	fx.assert_findings("style/not-a-router", _with_skill_body(_repeat_string(8000, "字")), [$"{_file}:1"])
	fx.assert_findings("style/not-a-router", _with_skill_body($"~~~\n{_repeat_string(21, "\n")}~~~"), [$"{_file}:5"])
	fx.report_lines(_with_skill_body(_repeat_string(7999, "字"))) == []
	fx.report_lines(_with_skill_body($"~~~\n{_repeat_string(20, "a\n")}~~~")) == []
}

test_unrouted_reference if {
	files := fx.put_file(fx.base, _reference_file, "On naming.")
	fx.assert_findings("style/unrouted-reference", files, [$"{_reference_file}:1"])
	fx.report_lines(fx.put_file(files, "skills/repo-style/index.md", "See naming.")) == []
}

test_prose_only_permission if {
	files := object.union(fx.base, {"agents/coder.md": "Write only code.", "agents/README.md": "The team."})
	fx.assert_findings("style/prose-only-permission", files, ["agents/coder.md:1"])
	every hook in ["hooks/hooks.json", "hooks/host/permission-guard.js"] {
		fx.report_lines(fx.put_file(files, hook, "{}")) == []
	}
}

test_reminder_in_prose if {
	body := "Before you commit, ALWAYS lint before building.\n提交前务必检查\nLint before you build.\nAlways lint."
	fx.assert_findings("style/reminder-in-prose", _with_skill_body(body), [$"{_file}:5", $"{_file}:6"])
}

test_copied_doc if {
	files := fx.put_file(_with_skill_body("See naming."), "doc/a.md", $"# Short\n{_format_rule_lines(1, 10)}")
	fx.assert_findings(
		"style/copied-doc",
		fx.put_file(files, _reference_file, _format_rule_lines(3, 12)),
		[$"{_reference_file}:1"],
	)
	fx.report_lines(fx.put_file(files, _reference_file, _format_rule_lines(4, 12))) == []
	fx.report_lines(fx.put_file(files, _reference_file, {"link": "../../../doc/a.md"})) == []
	fx.report_lines(object.union(files, {
		"doc/a.md": _format_rule_lines(1, 4),
		_reference_file: _format_rule_lines(1, 4),
	})) == []
}

test_developer_doc_in_skill if {
	guide := "skills/repo-style/references/c-style-guide.txt"
	fx.assert_findings("style/developer-doc-in-skill", fx.put_file(fx.base, guide, "Tabs."), [$"{guide}:1"])
	fx.report_lines(fx.put_file(_with_skill_body("Read docs/ first."), guide, "Tabs.")) == []
}

test_foreign_term if {
	files := fx.edit_manifest({"name: dev": "name: dev\nforeign_terms: [BLAS, C++]"})
	content := "cuBLAS, blas, CC\n如BLAS仓, BLAS\n```\nBLAS\n```\nIn C++."
	fx.assert_findings("style/foreign-term", fx.put_file(files, "docs/a.md", content), ["docs/a.md:2", "docs/a.md:6"])
}
