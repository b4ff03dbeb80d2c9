package skills.portability_test

import data.skills.lib.fixture_test as fixture

_portability_messages(files) := testing.messages("skills/portability/host-dependent", files)

test_a_claude_skill_without_name_or_description_warns if {
	_portability_messages({fixture.claude_entry_path: "---\n---\n"}) == [
		"the skill has no description, which only Claude Code allows",
		"the skill has no name, which only Claude Code allows",
	]
}

test_a_name_that_differs_from_the_directory_warns if {
	count(_portability_messages({fixture.claude_entry_path: fixture.format_entry("clean")})) == 1
	count(_portability_messages({"SKILL.md": fixture.format_entry("clean")})) == 1
}

test_front_matter_that_needs_lenient_parsing_warns if {
	files := {fixture.claude_entry_path: fixture.format_front_matter("name: tidy\ndescription: x\nargument-hint: [a] [b]")}
	testing.report(files) == [$"skills/portability/host-dependent {fixture.claude_entry_path}:4"]
}

test_agents_that_only_some_hosts_load_warn if {
	_portability_messages({"agents/a.md": fixture.format_front_matter("name: a")}) == ["the agent has no description"]
	_portability_messages({".claude/agents/a.md": "You check."}) == ["the agent has no front matter"]
}

test_portable_files_have_no_findings if {
	_portability_messages({
		fixture.claude_entry_path: fixture.format_entry("tidy"),
		fixture.entry_path: fixture.format_front_matter("name: clean"),
		"agents/a.md": fixture.format_front_matter("description: Checks."),
		"agents/notes.md": "# Notes",
		".claude/agents/README.md": "# Agents",
	}) == []
}
