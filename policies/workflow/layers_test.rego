package workflow.layers_test

import data.workflow.fixture_test as fx

_file := "skills/repo-style/SKILL.md"

_with_skill_body(body) := fx.put_file(fx.base, _file, fx.format_skill("repo-style", "", body))

_with_agent_body(body) := fx.put_file(fx.base, "agents/coder.md", fx.format_agent(body))

test_skill_names_caller if {
	every phrase in ["For the PM.", "由test-writer加载", "Ask CODER", "Use ` coder `.", "(flow)"] {
		fx.assert_findings("layers/skill-names-caller", _with_skill_body($"PMs\n{phrase}\nPM"), [$"{_file}:6"])
	}
}

test_ordinary_words if {
	body := "A coder's work-flow, `a` coder `b`, `my coder`, test-writers, RPM.\n\n~~~\nPM\n~~~"
	fx.report_lines(_with_skill_body(body)) == []
	fx.report_lines(fx.put_file(
		fx.base,
		"skills/plugin-pr/SKILL.md",
		fx.format_skill("plugin-pr", "", "For the PM."),
	)) == []
}

test_agent_knows_stage if {
	every phrase in ["After CP12.", "See state.json", "In `1.10`", "Follow flow."] {
		fx.assert_findings(
			"layers/agent-knows-stage",
			_with_agent_body($"TCP1, CP1a, 1.10, `1x10`\n{phrase}"),
			["agents/coder.md:6"],
		)
	}
}

test_doc_names_upper if {
	content := "[a](../skills/gone/a.md)\n[b](/agents/coder.md)\n[c](../skills/README.md)\n[d](https://x.org/skills/a/b)"
	fx.assert_findings(
		"layers/doc-names-upper",
		fx.put_file(fx.base, "docs/a.md", content),
		["docs/a.md:1", "docs/a.md:2"],
	)
}

test_peer_internals if {
	body := "[a](../repo-build/SKILL.md) [b](../repo-build/) [c](references/c.md)\n[d](../repo-build/references/d.md)"
	fx.assert_findings("layers/peer-internals", _with_skill_body(body), [$"{_file}:6"])
	fx.assert_findings(
		"layers/peer-internals",
		_with_agent_body("[me](coder.md#top)\n[peer](architect.md)"),
		["agents/coder.md:6"],
	)
}
