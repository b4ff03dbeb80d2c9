package ucagent.skill_test

import data.ucagent.lib.fixture_test as fixture

_path := "src/demo/skills/group/tidy/SKILL.md"

_build_project(content) := fixture.build_plugin(`skill_paths=["skills"]`, {_path: content})

_build_from_fields(name, description) := _build_project($"---\nname: {name}\ndescription: {description}\n---\n")

_valid_skill := "---\r\nname: tidy\r\ndescription: Tidies.\r\n---\r\n"

_repeat_letter(length) := concat("", ["a" | some _ in numbers.range(1, length)])

test_none if {
	empty := fixture.build_plugin(`skill_paths=["skills"]`, {"src/demo/skills/README.md": ""})
	testing.places("ucagent/skill/none", empty) == ["src/demo/plugin.py:6"]
	every files in [_build_project(_valid_skill), fixture.build_plugin(`skill_paths=["gone"]`, {})] {
		testing.places("ucagent/skill/none", files) == []
	}
}

test_frontmatter if {
	rule := "ucagent/skill/frontmatter"
	every content in ["", "\n---\n---\n", "---\nname: tidy\n", concat("", ["\ufeff", _valid_skill])] {
		testing.places(rule, _build_project(content)) == [$"{_path}:1"]
	}
	testing.places(rule, _build_project("---\n- a\n---\n")) == [$"{_path}:2"]
	testing.places(rule, _build_from_fields("tidy", "a: b")) == [$"{_path}:3"]
	count(testing.places(rule, _build_project("---\n---\n"))) == 1
	testing.places(rule, _build_project(_valid_skill)) == []
}

test_name if {
	rule := "ucagent/skill/name"
	every name in ["Tidy", "ti--dy", "12", "[tidy]", "other", _repeat_letter(65)] {
		testing.places(rule, _build_from_fields(name, "d")) == [$"{_path}:2"]
	}
	testing.messages(
		rule,
		_build_from_fields(_repeat_letter(65), "d"),
	) == ["the name has 65 characters; the limit is 64"]
	testing.messages(rule, _build_project("---\ndescription: d\n---\n")) == ["name is missing"]
	every files in [
		_build_project(_valid_skill),
		_build_project(""),
		fixture.build_plugin(`skill_paths=["skills/group/tidy"]`, {_path: _valid_skill}),
	] {
		testing.places(rule, files) == []
	}
}

test_description if {
	every description in ["' '", "12", "~", "[a]", _repeat_letter(1025)] {
		testing.places("ucagent/skill/description", _build_from_fields("tidy", description)) == [$"{_path}:3"]
	}
	testing.places("ucagent/skill/description", _build_from_fields("tidy", _repeat_letter(1024))) == []
}

test_target_conflict if {
	rule := "ucagent/skill/target-conflict"
	files := {
		"src/demo/b/tidy/SKILL.md": _valid_skill,
		"src/demo/a/tidy/SKILL.md": _valid_skill,
		fixture.workflow_path: "",
	}
	together := `skill_paths=["b"], workflows=[PluginWorkflow("w", "flow.yaml", skill_paths=["a"])]`
	testing.places(rule, fixture.build_plugin(together, files)) == ["src/demo/a/tidy/SKILL.md:1"]

	apart := `workflows=[PluginWorkflow(w, "flow.yaml", skill_paths=[w]) for w in ("a", "b")]`
	every arguments in [apart, `skill_paths=["a", "a"]`] {
		testing.places(rule, fixture.build_plugin(arguments, files)) == []
	}
}
