package ucagent.resources_test

import data.ucagent.lib.fixture_test as fixture

_argument_location := [$"{fixture.provider_path}:6"]

_find_escaping(arguments, files) := testing.places("ucagent/resources/escape", fixture.build_plugin(arguments, files))

test_escape if {
	_find_escaping(`assets=["../../notes.md"]`, {"notes.md": "a"}) == _argument_location
	_find_escaping(`assets=["/etc/absent"]`, {}) == _argument_location
	_find_escaping(`assets=["a"]`, {"src/demo/a": {"link": "../../absent"}}) == _argument_location
	_find_escaping(`assets=["d"]`, {"src/demo/d/e/a": {"link": "../../../../MANIFEST.in"}}) == _argument_location
	_find_escaping(`assets=["d"]`, {"src/demo/d/a": {"link": "../parts.py"}}) == []
}

test_an_include_escapes if {
	every name in ["../../base.yaml", "../../../base.yaml"] {
		project := fixture.build_workflow("", $"include: {name}\n", {"base.yaml": "a: b\n"})
		testing.places("ucagent/resources/escape", project) == _argument_location
		testing.places("ucagent/config/include-missing", project) == []
	}
}

_find_missing(arguments) := testing.places(
	"ucagent/resources/missing",
	fixture.build_plugin(arguments, {"src/demo/d/a.md": "a"}),
)

test_missing if {
	_find_missing(`assets=["gone", "./gone"], guide_doc_paths=["gone"]`) == _argument_location
	_find_missing(`skill_paths=["d/a.md"]`) == _argument_location
	_find_missing(`workflows=[PluginWorkflow("w", "d")]`) == _argument_location
	_find_missing(`assets=["d", Path("d") / "a.md", os.environ["A"]]`) == []
}

test_content_behind_an_escaping_symlink_is_unknown if {
	content := concat("\n", [
		"guide_doc:",
		"  core_copy_policy: {override: [dut_mock.md]}",
		"  plugin_copy_policy: {default_action: retain, retain: [a.md], ignore: []}",
		"stage: [{name: a, desc: d, task: [], reference_files: [Guide_Doc/a.md], skill_list: [ext/demo/b]}]",
	])
	project := fixture.build_workflow(`guide_doc_paths=["docs"], skill_paths=["skills"]`, content, {
		"src/demo/docs/a.md": {"link": "../../../MANIFEST.in"},
		"src/demo/skills/b": {"link": "../../../tests"},
	})
	count(testing.places("ucagent/resources/escape", project)) == 2
	every rule in ["reference-missing", "skill-unknown"] {
		testing.places($"ucagent/workflow/{rule}", project) == []
	}
	every rule in ["override-missing", "plugin-unknown"] {
		testing.places($"ucagent/guide-doc/{rule}", project) == []
	}
}

_not_shipped_rule := "ucagent/packaging/resource-not-shipped"

_find_unshipped(pattern) := testing.places(_not_shipped_rule, fixture.build_plugin(`assets=["alias"]`, {
	"src/demo/alias": {"link": "docs"},
	"src/demo/docs/a.md": "a",
	"MANIFEST.in": "include ucagent-plugin.toml",
	"pyproject.toml": replace(fixture.pyproject, "**/*", pattern),
}))

test_a_linked_resource_is_shipped_by_either_path if {
	_find_unshipped("alias/*") == []
	_find_unshipped("docs/*") == []
	_find_unshipped("other/*") == ["src/demo/docs/a.md:1"]
}
