package skills.layout_test

import data.skills.lib.fixture_test as fixture

test_entry_case if {
	files := {
		"skills/a/skill.md": "",
		"tools/b/Skill.MD": fixture.format_entry("b"),
		"docs/skill.md": fixture.format_entry("x"),
	}
	testing.places("skills/layout/entry-case", files) == ["skills/a/skill.md:1", "tools/b/Skill.MD:1"]
	testing.places("skills/layout/entry-case", fixture.valid_workspace) == []
}

test_flat_file if {
	files := {
		".claude/skills/a.md": fixture.format_front_matter("description: Use: often"),
		".agents/skills/b.md": fixture.format_entry("b"),
	}
	testing.places("skills/layout/flat-file", files) == [".agents/skills/b.md:1", ".claude/skills/a.md:1"]
	others := {
		".claude/skills/README.md": fixture.format_entry("a"),
		".claude/skills/notes.md": fixture.format_front_matter("title: Notes"),
	}
	testing.places("skills/layout/flat-file", others) == []
}

test_dangling_link if {
	files := {".claude/skills": {"link": "../gone"}, "skills/a": {"link": "b"}, "docs/c": {"link": "d"}}
	testing.places("skills/layout/dangling-link", files) == [".claude/skills:1", "skills/a:1"]
	testing.places("skills/layout/dangling-link", fixture.build_skill_with_body("", {"skills/b": {"link": "tidy"}})) == []
}

test_duplicate_name if {
	files := fixture.build_skill_with_body("", {"skills/z/tidy/SKILL.md": fixture.format_entry("tidy")})
	testing.places("skills/layout/duplicate-name", files) == ["skills/z/tidy/SKILL.md:2"]
	testing.messages("skills/layout/duplicate-name", files) == [`the name "tidy" is already taken by skills/tidy/SKILL.md`]
	unscoped := {"a/x/SKILL.md": fixture.format_entry("x"), "b/x/SKILL.md": fixture.format_entry("x")}
	testing.places("skills/layout/duplicate-name", unscoped) == ["b/x/SKILL.md:2"]
}

test_the_same_name_in_another_scope_is_allowed if {
	files := fixture.build_skill_with_body("", {fixture.claude_entry_path: fixture.format_entry("tidy")})
	testing.places("skills/layout/duplicate-name", files) == []
}
