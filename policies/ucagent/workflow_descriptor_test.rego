package ucagent.workflow_descriptor_test

import data.ucagent.lib.fixture_test as fixture

_argument_location := [$"{fixture.provider_path}:6"]

_check_names(id, first, second) := testing.places($"ucagent/workflow/{id}", fixture.build_plugin(
	$`workflows=[PluginWorkflow({first}, "flow.yaml"), PluginWorkflow({second}, "flow.yaml")]`,
	{fixture.workflow_path: ""},
))

test_names if {
	_check_names("name-format", `"Main"`, `"a.b_c"`) == _argument_location
	_check_names("name-format", "1", `"a"`) == _argument_location
	_check_names("name-format", `"a"`, `os.environ["A"]`) == []
	_check_names("duplicate-name", `"a"`, `"a"`) == _argument_location
	_check_names("duplicate-name", `"a"`, `"b"`) == []
}

_check_template(id, target, content) := testing.places($"ucagent/workflow/{id}", fixture.build_workflow(
	$`template_dir="kit", template_target={target}`, content,
	{"src/demo/kit/a.txt": "a"},
))

test_template_target if {
	every target in [`" "`, `"/a"`, `"a/../b"`, `"."`, "3"] {
		_check_template("template-target", target, "") == _argument_location
	}
	_check_template("template-target", `"{OUT}"`, "") == []
	_check_template("template-target", "None", "") == []
}

test_template_overlap if {
	_check_template("template-overlap", `"{ DUT }/a"`, "") == _argument_location
	_check_template("template-overlap", "None", "un_write_dirs: ['k*/**']\n") == _argument_location
	_check_template("template-overlap", `"{OUT}"`, "un_write_dirs: ['{OUT}/tests']\n") == _argument_location
	_check_template("template-overlap", `"{OUT}"`, "un_write_dirs: ['{OUT}/tests/conftest.py']\n") == []
	_check_template("template-overlap", `"{LATER}"`, "un_write_dirs: ['**']\n") == []
}

test_template_name if {
	_check_template("template-name", "None", "a: b\ntemplate: other\n") == [$"{fixture.workflow_path}:2"]
	_check_template("template-name", "None", "template: kit\n") == []
}

_check_context(returned) := testing.places("ucagent/workflow/context-core-key", fixture.build_workflow(
	"template_context_factory=context", "",
	{"src/demo/parts.py": $"def context(config, variables):\n    return {returned}\n"},
))

test_context_core_key if {
	every returned in [`{"DUT": 1}`, `{"": 1}`, "{1: 1}"] {
		_check_context(returned) == ["src/demo/parts.py:2"]
	}
	_check_context(`{"A": 1, config.name: 2}`) == []
}

test_a_chain_that_was_not_merged_may_name_the_template if {
	every content in ["- a", "include: {a: b}", "include: absent.yaml"] {
		_check_template("template-name", "None", content) == []
	}
}
