package skills.references_test

import data.skills.lib.fixture_test as fixture

test_missing_file if {
	body := "[a](./scripts/a.py#L1)\n![b](Docs/b.png)\n\n[c]: assets/c"
	files := fixture.build_skill_with_body(body, {"skills/tidy/docs/b.png": ""})
	testing.messages("skills/references/missing-file", files) == [
		`the link target "./scripts/a.py" does not exist`,
		`the link target "Docs/b.png" is spelled "skills/tidy/docs/b.png" on disk`,
		`the link target "assets/c" does not exist`,
	]
	testing.places("skills/references/missing-file", files) == [$"{fixture.entry_path}:{n}" | some n in [5, 6, 8]]
	testing.places("skills/references/broken-link", files) == []
}

test_a_file_of_the_plugin_or_workspace_only_warns if {
	files := fixture.add_plugin_manifest({
		"p/skills/a/SKILL.md": concat("", [fixture.format_entry("a"), "[x](scripts/x.sh)\n[y](assets/y.png)"]),
		"p/scripts/x.sh": "",
		"assets/y.png": "",
	})
	testing.places("skills/references/missing-file", files) == []
	testing.places("skills/references/broken-link", files) == ["p/skills/a/SKILL.md:5", "p/skills/a/SKILL.md:6"]
}

test_broken_link if {
	files := fixture.build_skill_with_body("[a](a.md) [b](url)", {
		"skills/tidy/references/c.md": "\n[d](scripts/d.py)",
		"skills/tidy/examples/e.md": "[f](f.md)",
	})
	testing.places("skills/references/broken-link", files) == [$"{fixture.entry_path}:5", "skills/tidy/references/c.md:2"]
}

test_a_link_resolves_relative_to_its_file_or_its_skill if {
	body := `[a](references/a%20b+c.md?x#y) [b](<references/100%.md>) [c](references/)`
	testing.report(fixture.build_skill_with_body(body, {
		"skills/tidy/references/a b+c.md": "[a](100%25.md) [b](references/100%.md) [c](../SKILL.md)",
		"skills/tidy/references/100%.md": "",
	})) == []
}

test_urls_templates_and_code_are_ignored if {
	every markdown in [
		"[a](https://example.com/a.md) [b](mailto:a@b.c) [c](#top) [d]() [e](/etc/a.md) [f](~/a.md)",
		"[a](../../../a.md) [b](scripts/$X.py) [c](scripts/{x}.py) [d](scripts/*.py) [e](scripts/.../a)",
		"`[a](scripts/a.py)` <!-- [b](scripts/b.py) -->\n\n```\n[c](scripts/c.py)\n```\n\n    [d](scripts/d.py)",
	] {
		testing.report(fixture.build_skill_with_body(markdown, {})) == []
	}
}
