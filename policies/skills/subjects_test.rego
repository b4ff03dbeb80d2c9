package skills.subjects_test

import data.skills.lib.fixture_test as fixture

test_a_valid_skill_has_no_findings if testing.report(fixture.valid_workspace) == []

test_a_linked_skill_is_checked_once_at_its_real_path if {
	testing.report({
		fixture.entry_path: fixture.format_front_matter("name: tidy"),
		".claude/skills/tidy": {"link": "../../skills/tidy"},
		".agents/skills": {"link": "../skills"},
		"copy/tidy/SKILL.md": {"link": "../../skills/tidy/SKILL.md"},
	}) == [$"skills/description/missing {fixture.entry_path}:1"]
}

test_a_symlink_into_an_excluded_directory_is_followed if {
	files := {"node_modules/a/SKILL.md": "", "node_modules/b/SKILL.md": "", "skills/a": {"link": "../node_modules/a"}}
	testing.report(files) == ["skills/frontmatter/missing node_modules/a/SKILL.md:1"]
}

test_cyclic_and_outside_symlinks_have_no_skills_findings if {
	links := {"skills/tidy/up": {"link": ".."}, "skills/out": {"link": "../.."}, "skills/gone": {"link": "../../x"}}
	testing.report(object.union(fixture.valid_workspace, links)) == ["core/input/outside-link skills/out:1"]
}

test_a_dangling_entry_file_is_unreadable if {
	testing.report({"a/SKILL.md": {"link": "gone.md"}}) == ["core/input/unreadable a/SKILL.md:1"]
}

test_no_rule_reads_a_sample if {
	samples := {"skills/tidy/assets/x/SKILL.md": "[a](b/c)", "skills/tidy/references/SKILL.md": "[a](b/c)"}
	testing.report(fixture.build_skill_with_body("", samples)) == []
}

test_a_markdown_file_belongs_to_the_nearest_skill if {
	testing.report(fixture.build_skill_with_body("", {
		"skills/tidy/inner/SKILL.md": fixture.format_entry("inner"),
		"skills/tidy/inner/docs/a.md": "[b](b.md)",
		"skills/tidy/inner/b.md": "",
	})) == []
}

test_prompts_in_the_agents_directory_of_a_skill_are_not_agents if {
	testing.report({"SKILL.md": fixture.format_entry("workspace"), "agents/grader.md": "---\n[\n"}) == []
}

test_an_agents_directory_counts_only_in_a_plugin_or_the_root if {
	files := fixture.add_plugin_manifest({
		"agents/a.md": "---\n",
		"p/agents/deep/b.md": "---\n",
		"docs/agents/c.md": "---\n",
	})
	testing.places("skills/agent/invalid-frontmatter", files) == ["agents/a.md:1", "p/agents/deep/b.md:1"]
}

test_settings_count_only_with_a_hooks_key if {
	testing.report(object.union(fixture.valid_workspace, {".claude/settings.json": `{"env": {"hooks": 1}}`})) == []
	local := ".claude/settings.local.json"
	testing.report({local: `{"hooks": `}) == [$"core/input/unreadable {local}:1"]
}

test_a_hook_file_counts_only_in_a_plugin if {
	testing.report(fixture.add_plugin_manifest({"q/hooks/hooks.json": "["})) == []
}
