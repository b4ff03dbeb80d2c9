package skills.agent_test

import data.skills.lib.fixture_test as fixture

_agent_path := ".claude/agents/a.md"

test_invalid_frontmatter if {
	rule := "skills/agent/invalid-frontmatter"
	testing.report({_agent_path: "---\nname: a\n"}) == [$"{rule} {_agent_path}:1"]
	testing.places(rule, {_agent_path: fixture.format_front_matter("name: a\n  b: c\n- d")}) == [$"{_agent_path}:3"]
	testing.places(rule, {_agent_path: fixture.format_front_matter("name: a\ndescription: Use when: asked")}) == []
}

test_missing_field if {
	rule := "skills/agent/missing-field"
	invalid_fields := {_agent_path: fixture.format_front_matter("tools: a\ndescription: [b]")}
	testing.places(rule, invalid_fields) == [$"{_agent_path}:1", $"{_agent_path}:3"]
	testing.places(rule, {_agent_path: fixture.format_entry("Other Name"), "agents/b.md": "---\n---\n"}) == []
}

test_duplicate_name if {
	rule := "skills/agent/duplicate-name"
	files := {_agent_path: fixture.format_entry("a"), ".claude/agents/b/c.md": fixture.format_entry("a")}
	testing.places(rule, files) == [".claude/agents/b/c.md:2"]
	testing.places(rule, {_agent_path: fixture.format_entry("a"), "agents/a.md": fixture.format_entry("a")}) == []
}
