package skills.frontmatter_test

import data.skills.lib.fixture_test as fixture

_locations_at_line(line) := [$"{fixture.entry_path}:{line}"]

test_missing if {
	every start in ["", "\n---\nname: tidy\n---\n", "# Tidy\n", " ---\n---\n", "----\n---\n"] {
		testing.report({fixture.entry_path: start}) == [$"skills/frontmatter/missing {fixture.entry_path}:1"]
	}
	testing.messages("skills/frontmatter/missing", {fixture.entry_path: "# T"}) == [`line 1 must be "---", not "# T"`]
	testing.places("skills/frontmatter/missing", fixture.valid_workspace) == []
}

test_unclosed if {
	unclosed := {fixture.entry_path: "---\nname: tidy\n...\n --- \n"}
	testing.places("skills/frontmatter/unclosed", unclosed) == _locations_at_line(1)
	testing.places("skills/frontmatter/unclosed", {fixture.entry_path: "---\r\nname: tidy\r\n--- \t"}) == []
}

test_invalid_yaml if {
	colon := fixture.build_skill("name: tidy\ndescription: Tidies: tables")
	testing.report(colon) == [$"skills/frontmatter/invalid-yaml {fixture.entry_path}:3"]
	testing.messages("skills/frontmatter/invalid-yaml", colon) == [concat(" ", [
		"the front matter cannot be read:",
		`the value of description holds ": ", so quote it`,
	])]
	duplicate_key := fixture.build_skill_with_fields("name: again")
	testing.places("skills/frontmatter/invalid-yaml", duplicate_key) == _locations_at_line(4)
	testing.places("skills/frontmatter/invalid-yaml", fixture.build_skill("- name")) == _locations_at_line(2)
	testing.places("skills/frontmatter/invalid-yaml", fixture.build_skill("just words")) == _locations_at_line(2)
}

test_every_yaml_form_is_valid if {
	fields := "# note\nname: 'tidy'\ndescription: |\n  Tidies\n  tables.\nallowed-tools: [a, b]\nx: .inf\ny: 1e9999"
	testing.report(fixture.build_skill(fields)) == []
	testing.places("skills/frontmatter/invalid-yaml", {fixture.entry_path: "---\n---\n"}) == []
}

test_lenient_parsing_repairs_only_single_lines if {
	repairable := {fixture.claude_entry_path: fixture.format_front_matter("description: it's: fine")}
	testing.places("skills/frontmatter/invalid-yaml", repairable) == []
	broken := {fixture.claude_entry_path: fixture.format_front_matter("name: tidy\nname: again")}
	testing.places("skills/frontmatter/invalid-yaml", broken) == [$"{fixture.claude_entry_path}:3"]
}

test_fragile_delimiter if {
	files := {
		fixture.entry_path: concat("", ["\ufeff", fixture.format_entry("tidy")]),
		".claude/agents/a.md": "--- \nname: a\n---\n",
	}
	testing.places("skills/frontmatter/fragile-delimiter", files) == [".claude/agents/a.md:1", $"{fixture.entry_path}:1"]
	crlf := {fixture.entry_path: replace(fixture.format_entry("tidy"), "\n", "\r\n")}
	testing.places("skills/frontmatter/fragile-delimiter", crlf) == []
}

test_field_type if {
	files := fixture.build_skill("name: [tidy]\ndescription: {a: b}\ncompatibility: []\nmetadata: 5")
	testing.messages("skills/frontmatter/field-type", files) == [
		"name must be text, not a list",
		"description must be text, not a mapping",
		"compatibility must be text, not an empty list",
		`metadata must be a mapping, not "5"`,
	]
	count(testing.report(files)) == 4
	every metadata in ["", "''", "{}", "[]", "{a: {b: 1}}"] {
		testing.places("skills/frontmatter/field-type", fixture.build_skill_with_fields($"metadata: {metadata}")) == []
	}
}

test_compatibility_length if {
	rule := "skills/frontmatter/compatibility-length"
	testing.places(rule, fixture.build_skill_with_fields("compatibility:")) == _locations_at_line(4)
	long := fixture.build_skill_with_fields($"compatibility: {fixture.repeat_text(501, "é")}")
	testing.messages(rule, long) == ["compatibility has 501 characters; it must have 1 to 500"]
	testing.places(rule, fixture.build_skill_with_fields($"compatibility: {fixture.repeat_text(500, "é")}")) == []
}

test_misspelled_field if {
	rule := "skills/frontmatter/misspelled-field"
	testing.messages(rule, fixture.build_skill_with_fields("allowedTools: a\nuser-invokable: true\nwhen-to-use: b")) == [
		`hosts ignore the key "allowedTools"; the field is "allowed-tools"`,
		`hosts ignore the key "user-invokable"; the field is "user-invocable"`,
		`hosts ignore the key "when-to-use"; the field is "when_to_use"`,
	]
	testing.places(rule, fixture.build_skill_with_fields("when_to_use: a\nteam: b")) == []
}
