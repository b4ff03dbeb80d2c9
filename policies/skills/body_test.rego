package skills.body_test

import data.skills.lib.fixture_test as fixture

_build_skill_with_fence(language, block) := fixture.build_skill_with_body($"```{language}\n{block}\n```\n", {})

test_too_long if {
	expected := ["the file has 501 lines; the limit is 500"]
	long_skill := fixture.build_skill_with_body(fixture.repeat_text(497, "a\n"), {})
	testing.messages("skills/body/too-long", long_skill) == expected
	testing.places("skills/body/too-long", fixture.build_skill_with_body(fixture.repeat_text(496, "a\n"), {})) == []
}

test_unclosed_fence if {
	short_closing_fence := fixture.build_skill_with_body("\n````\n```\n", {})
	testing.places("skills/body/unclosed-fence", short_closing_fence) == [$"{fixture.entry_path}:6"]
	unclosed_json := fixture.build_skill_with_body("```json\n{,", {})
	testing.report(unclosed_json) == [$"skills/body/unclosed-fence {fixture.entry_path}:5"]
	every markdown in ["```\na\n```", "> ```\n> a\n\nafter\n", "~~~\n```\n~~~\n"] {
		files := fixture.build_skill_with_body(markdown, {"skills/tidy/a.md": "```"})
		testing.places("skills/body/unclosed-fence", files) == []
	}
}

test_fence_syntax if {
	rule := "skills/body/fence-syntax"
	expected := ["this block is not valid JSON: a comma follows the last item"]
	testing.messages(rule, _build_skill_with_fence("JSON title", `{"a": 1,}`)) == expected
	nested := {"skills/tidy/assets/a.md": "- item\n\n  ```yml\n  a: b: c\n  ```\n"}
	testing.places(rule, fixture.build_skill_with_body("", nested)) == ["skills/tidy/assets/a.md:3"]
}

test_only_syntax_is_checked if {
	every fence in [
		["json", "{\"a\": 1, \"a\": 2}\n[1e99999]"],
		["yaml", "a: !Ref b\na: 1\n---\n? [c]\n: *elsewhere"],
		["text", "{,"],
	] {
		testing.places("skills/body/fence-syntax", _build_skill_with_fence(fence[0], fence[1])) == []
	}
}

test_pseudocode_is_not_checked if {
	every marker in ["...", "…", "{{", "${", "/*", "`", "argument-hint:", "<name>", " // note"] {
		testing.places("skills/body/fence-syntax", _build_skill_with_fence("json", $"[,{marker}")) == []
	}
	testing.places("skills/body/fence-syntax", _build_skill_with_fence("json", `"a": 1`)) == []
	testing.places("skills/body/fence-syntax", _build_skill_with_fence("yaml", "---\na: b: c")) == []
}
