package skills.name_test

import data.skills.lib.fixture_test as fixture

_build_named_skill(name) := {$"skills/{name}/SKILL.md": fixture.format_entry(name)}

test_missing if {
	testing.places("skills/name/missing", fixture.build_skill("description: x")) == [$"{fixture.entry_path}:1"]
	testing.report(fixture.build_skill("description: x\nname: ~")) == [$"skills/name/missing {fixture.entry_path}:3"]
	testing.places("skills/name/missing", {fixture.claude_entry_path: fixture.format_front_matter("description: x")}) == []
}

test_too_long if {
	expected := ["the name has 65 characters; the limit is 64"]
	testing.messages("skills/name/too-long", _build_named_skill(fixture.repeat_text(65, "я"))) == expected
	testing.places("skills/name/too-long", _build_named_skill(fixture.repeat_text(64, "я"))) == []
}

test_format if {
	testing.messages("skills/name/format", _build_named_skill("A_b-")) == [`the name "A_b-" has upper-case letters`]
	testing.messages("skills/name/format", _build_named_skill("a.b")) == [`the name "a.b" has the character "."`]
	every name in ["-a", "a-", "a--b"] {
		count(testing.places("skills/name/format", _build_named_skill(name))) == 1
	}
	every name in ["2048", "true", "表格", "a-b-1", "cafe\u0301"] {
		testing.places("skills/name/format", _build_named_skill(name)) == []
	}
}

test_directory_mismatch if {
	expected := [`the name "clean" differs from the folder's, "tidy"`]
	testing.messages("skills/name/directory-mismatch", {fixture.entry_path: fixture.format_entry("clean")}) == expected
	every files in [
		{"skills/cafe\u0301/SKILL.md": fixture.format_entry("caf\u00e9")},
		{fixture.entry_path: fixture.format_entry("clean"), "linked/clean": {"link": "../skills/tidy"}},
		{fixture.claude_entry_path: fixture.format_entry("clean")},
		{"SKILL.md": fixture.format_entry("clean")},
	] {
		testing.places("skills/name/directory-mismatch", files) == []
	}
}
