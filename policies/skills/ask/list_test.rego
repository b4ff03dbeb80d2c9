package skills.ask.list_test

import data.skills.lib.fixture_test as fixture

test_lists_valid_skills_sorted_by_path if {
	testing.ask("skills.list", {}, {
		fixture.entry_path: fixture.format_front_matter("name: ' tidy '\ndescription: >\n  Tidies\n  tables."),
		fixture.claude_entry_path: fixture.format_front_matter("argument-hint: [a] [b]"),
		"skills/broken/SKILL.md": "---\n",
		"skills/gone/SKILL.md": {"link": "nothing"},
		"linked/tidy": {"link": "../skills/tidy"},
	}) == {"skills": [
		{"name": "tidy", "description": "", "path": fixture.claude_entry_path},
		{"name": "tidy", "description": "Tidies tables.", "path": fixture.entry_path},
	]}
}

test_an_empty_workspace_has_no_skills if testing.ask("skills.list", {}, {}) == {"skills": []}
