package ucagent.guide_doc_test

import data.ucagent.lib.fixture_test as fixture

_build_core_config(policy) := fixture.build_config($"guide_doc:\n  core_copy_policy: {policy}")

_build_plugin_config(policy) := fixture.build_config($"guide_doc:\n  plugin_copy_policy: {policy}")

test_policy_fields if {
	rule := "ucagent/guide-doc/policy-fields"
	testing.messages(rule, _build_plugin_config("{retain: a, override: []}")) == [
		"guide_doc.plugin_copy_policy.default_action is missing",
		"guide_doc.plugin_copy_policy.ignore is missing",
		`guide_doc.plugin_copy_policy.retain must be a list, not "a"`,
		`unknown key "override" in guide_doc.plugin_copy_policy`,
	]
	every policy in ["retain", "{ignore: ~}", "{keep: []}", "{override: '@delete'}"] {
		testing.places(rule, _build_core_config(policy)) == fixture.format_locations([2])
	}
	every files in [
		_build_core_config("{default_action: ignore}"),
		_build_core_config("~"),
		_build_plugin_config("~"),
		_build_plugin_config("{}\ninclude: gone.yaml"),
	] {
		testing.places(rule, files) == []
	}
}

test_guide_doc_of_any_type_is_checked if {
	every value in ["~", "a", "[a]", "{plugin_copy_policy: 1}", "{core_copy_policy: {retain: {}}}"] {
		testing.places("ucagent/guide-doc/core-unknown", fixture.build_workflow("", $"guide_doc: {value}", {})) == []
	}
	testing.places("ucagent/guide-doc/core-unknown", fixture.build_workflow("", "[a]", {})) == []
}

test_policy_action if {
	expected := [`guide_doc.core_copy_policy.default_action must be "retain" or "ignore", not "override"`]
	testing.messages("ucagent/guide-doc/policy-action", _build_core_config("{default_action: override}")) == expected
	testing.places("ucagent/guide-doc/policy-action", _build_core_config("{default_action: ignore}")) == []
}

test_policy_path if {
	every path in ["''", "' a'", "'a '", `a\b`, "/a", "a//b", "./a", "a/../b", "a/", "[a]"] {
		files := _build_core_config(concat("", ["{retain: [", path, "]}"]))
		testing.places("ucagent/guide-doc/policy-path", files) == fixture.format_locations([2])
	}
	testing.places(
		"ucagent/guide-doc/policy-path",
		_build_core_config("{retain: [a b/.c.md, a..b, '{GUIDE_DOC}/a']}"),
	) == []
}

test_policy_overlap if {
	rule := "ucagent/guide-doc/policy-overlap"
	files := _build_core_config("\n    override: [a.md]\n    ignore:\n    - a.md\n    - b.md\n    - b.md")
	testing.places(rule, files) == fixture.format_locations([5, 7])
	testing.messages(rule, files)[0] == `"a.md" is already under override in core_copy_policy`
	testing.places(rule, _build_core_config("{retain: [a.md, /b, /b]}\n  plugin_copy_policy: {ignore: [a.md]}")) == []
}

# Builds a project whose workflow has content under guide_doc, from line 2. The plugin supplies a.md and files.
_build_project(content, files) := fixture.build_workflow(
	`guide_doc_paths=["docs"]`,
	concat("", ["guide_doc:\n  ", content]),
	object.union({"src/demo/docs/a.md": "# A\n"}, files),
)

_format_policy(
	retain,
	ignore,
) := $"plugin_copy_policy: \{default_action: retain, retain: [{retain}], ignore: [{ignore}]}"

_policy_location := ["src/demo/flow.yaml:2"]

_mock_document := {"src/demo/docs/dut_mock.md": "# Mocks\n"}

test_core_unknown if {
	rule := "ucagent/guide-doc/core-unknown"
	testing.places(rule, _build_project("core_copy_policy: {retain: [a.md]}", {})) == _policy_location
	every items in ["dut_mock.md", "'{LATER}'", "/a.md", "b.md, b.md"] {
		testing.places(rule, _build_project($"core_copy_policy: \{retain: [{items}]}", {})) == []
	}
	testing.places(rule, _build_core_config("{retain: [a.md]}")) == []
}

test_plugin_unknown if {
	rule := "ucagent/guide-doc/plugin-unknown"
	testing.places(rule, _build_project(_format_policy("b.md", ""), {})) == _policy_location
	testing.places(rule, _build_project(_format_policy("a.md", ""), {})) == []

	other := fixture.build_plugin(`guide_doc_paths=["b.md"]`, {"src/demo/b.md": ""})
	moved := {concat("/", ["other", path]): content | some path, content in other}
	testing.places(rule, _build_project(_format_policy("b.md", ""), moved)) == []

	unknown := fixture.build_workflow(
		"guide_doc_paths=found()",
		concat("", ["guide_doc:\n  ", _format_policy("b.md", "")]),
		{},
	)
	testing.places(rule, unknown) == []
}

test_override_missing if {
	rule := "ucagent/guide-doc/override-missing"
	override := "core_copy_policy: {override: [dut_mock.md]}"
	testing.places(rule, _build_project(override, {})) == _policy_location
	testing.places(
		rule,
		_build_project(concat("\n  ", [override, _format_policy("", "dut_mock.md")]), _mock_document),
	) == _policy_location
	testing.places(rule, _build_project(override, _mock_document)) == []
	testing.places(rule, _build_project("core_copy_policy: {override: [b.md]}", {})) == []
}

test_ignored_core_provided if {
	rule := "ucagent/guide-doc/ignored-core-provided"
	ignore := "core_copy_policy: {ignore: [dut_mock.md]}"
	testing.places(rule, _build_project(ignore, _mock_document)) == _policy_location
	testing.places(
		rule,
		_build_project(concat("\n  ", [ignore, _format_policy("", "dut_mock.md")]), _mock_document),
	) == []
	testing.places(
		rule,
		_build_project(concat("\n  ", [ignore, _format_policy("", "'{LATER}'")]), _mock_document),
	) == []
}

test_core_shadow if {
	rule := "ucagent/guide-doc/core-shadow"
	every files in [
		fixture.build_plugin(`guide_doc_paths=["docs"]`, _mock_document),
		_build_project("core_copy_policy: {default_action: ignore}", _mock_document),
	] {
		testing.places(rule, files) == ["src/demo/docs/dut_mock.md:1"]
	}
	every list in ["override", "ignore"] {
		testing.places(rule, _build_project($"core_copy_policy: \{{list}: [dut_mock.md]}", _mock_document)) == []
	}
}

test_source_conflict if {
	rule := "ucagent/guide-doc/source-conflict"
	sources := `guide_doc_paths=["docs", "a.md", "docs"]`
	testing.places(
		rule,
		fixture.build_plugin(sources, {"src/demo/docs/a.md": "1", "src/demo/a.md": "2"}),
	) == ["src/demo/a.md:1"]
	testing.places(rule, fixture.build_plugin(sources, {"src/demo/docs/a.md": "1", "src/demo/a.md": "1"})) == []
}

test_disabled if {
	testing.places("ucagent/guide-doc/disabled", _build_project("enable: false", {})) == _policy_location
	testing.places("ucagent/guide-doc/disabled", fixture.build_workflow("", "guide_doc: {enable: false}", {})) == []
}

test_fenced_yaml if {
	rule := "ucagent/guide-doc/fenced-yaml"
	broken := "# A\n```yaml\na: b: c\n```\n"
	testing.places(rule, _build_project("enable: true", {"src/demo/docs/a.md": broken})) == ["src/demo/docs/a.md:3"]
	testing.places(rule, _build_project("enable: true", {"src/demo/docs/a.txt": broken})) == []
}
