package skills.description_test

import data.skills.lib.fixture_test as fixture

_build_skill_with_description(value) := fixture.build_skill($"name: tidy\ndescription: {value}")

test_missing if {
	testing.places("skills/description/missing", _build_skill_with_description(`"  "`)) == [$"{fixture.entry_path}:3"]
	testing.places("skills/description/missing", _build_skill_with_description("false")) == []
	in_plugin := fixture.add_plugin_manifest({"p/skills/a/SKILL.md": fixture.format_front_matter("name: a")})
	testing.places("skills/description/missing", in_plugin) == []
}

test_too_long if {
	expected := ["the description has 1025 characters; the limit is 1024"]
	over_limit := _build_skill_with_description(fixture.repeat_text(1025, "字"))
	testing.messages("skills/description/too-long", over_limit) == expected
	at_limit := _build_skill_with_description($"|\n  {fixture.repeat_text(1024, "字")}")
	testing.places("skills/description/too-long", at_limit) == []
}

test_cut_by_comment if {
	rule := "skills/description/cut-by-comment"
	truncated := _build_skill_with_description("Reads #exports daily")
	testing.messages(rule, truncated) == [`YAML drops "#exports daily" from the description`]
	agent := {".claude/agents/a.md": fixture.format_front_matter("name: a\ndescription: #1")}
	testing.places(rule, agent) == [".claude/agents/a.md:3"]
	every value in ["Writes C#", "Reads # note", `"Reads #exports"`, ">\n  Reads #exports"] {
		testing.places(rule, _build_skill_with_description(value)) == []
	}
}
