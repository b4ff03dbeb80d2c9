package ucagent.ask.config_test

import data.ucagent.lib.fixture_test as fixture
import data.ucagent.lib.projects_test as projects

_single_plugin_files := projects.build_with_workflows("One", "one", `[PluginWorkflow("main", "flow.yaml")]`)

test_seven_layers if {
	files := object.union(_single_plugin_files, {
		"core/setting.yaml": "lang: zh\nowner: core\nmine: {core: 1}\n",
		"home/.ucagent/setting.yaml": "lang: en\nowner: user\n",
		"core/lang/en/config/default.yaml": "owner: language\nsteps: [a]\n",
		"ws/.ucagent/setting.yaml": "include: [shared.yaml, ../../One/flow.yaml]\n",
		"shared.yaml": "\nsteps[0:0]: b\n",
		"own.yaml": "include: shared.yaml\nmine: {config: 2}\n",
	})
	flags := {
		"core": "core", "home": "home", "plugin": "One", "plugin-workflow": "one:main",
		"workspace": "ws", "config": "own.yaml", "override": "mine.last=3",
	}
	answer := testing.ask("ucagent.config", flags, files)
	answer.config == {"lang": "en", "owner": "one", "steps": ["b", "a"], "mine": {"core": 1, "config": 2, "last": 3}}
	[[result.layer, result.file] | some result in answer.layers] == [
		["core", "core/setting.yaml"], ["user", "home/.ucagent/setting.yaml"],
		["language", "core/lang/en/config/default.yaml"], ["workflow", "One/flow.yaml"],
		["workspace", "shared.yaml"], ["workspace", "ws/.ucagent/setting.yaml"], ["config", "own.yaml"],
	]
	answer.origins == {
		"lang": {"layer": "user", "file": "home/.ucagent/setting.yaml", "line": 1},
		"owner": {"layer": "workflow", "file": "One/flow.yaml", "line": 1},
		"steps": {"layer": "workspace", "file": "shared.yaml", "line": 2},
		"mine.core": {"layer": "core", "file": "core/setting.yaml", "line": 3},
		"mine.config": {"layer": "config", "file": "own.yaml", "line": 2},
		"mine.last": {"layer": "override", "file": null, "line": null},
	}
}

test_list_origin_is_the_last_layer_that_wrote_it if {
	files := fixture.build_config("write_dirs: +logs\ntools:\n  ignore_tools[0]: '@delete'\n  selected_tools: +A\n")
	origins := testing.ask("ucagent.config", {"override": "tools.selected_tools=['B']"}, files).origins
	origins.write_dirs.line == 1
	origins["tools.ignore_tools"].line == 3
	origins["tools.selected_tools"].layer == "override"
	origins.un_write_dirs == {"layer": "core", "file": null, "line": null}
}

test_environment_and_variables if {
	files := fixture.build_config(`output: built
template_overwrite: {A: "{DUT}_a", B: file}
got: ["$(SET: no)!", "$(UNSET: default)", "{A} {B} {OUT} {Version}"]
`)
	flags := {"env": ["SET=first", "SET=a=b"], "var": "B=flag", "dut": "Alu", "no-use-skill": true}
	answer := testing.ask("ucagent.config", flags, files)
	answer.config.got == ["a=b!", "default", "Alu_a flag built {Version}"]
	answer.config.skill == {"use_skill": false}
	answer.layers[0] == {"layer": "core", "file": null}
	testing.ask("ucagent.config", {"output": "out"}, files).config.got[2] == "{DUT}_a file out {Version}"
}

test_errors if {
	_collect_error_codes({"override": "absent.key=1"}, "") == ["edit-target"]
	_collect_error_codes({"override": "mail=a@b"}, "") == ["edit-syntax"]
	_collect_error_codes({"config": "gone.yaml"}, "") == ["missing"]
	_collect_error_codes({"config": ".ucagent"}, "") == ["missing"]
	_collect_error_codes({"core": "."}, "") == ["missing"]
	_collect_error_codes({}, "stage[0]: a") == ["edit-target"]
	_collect_error_codes({}, "include: gone.yaml") == ["include-missing"]
	_collect_error_codes({}, "include: setting.yaml") == ["include-cycle"]
	_collect_error_codes({}, "include: {a: b}") == ["include-format"]
	_collect_error_codes({}, "- a") == ["not-a-mapping"]
	_collect_error_codes({}, "a: [1]") == ["list-item"]
	_collect_error_codes({}, "a: [") == ["unreadable"]
}

test_secrets_are_masked if {
	content := "llm: {API-Key: hunter2, max_tokens: 9, hosts: [{password: hunter2}]}\nsecrets: {host: h}"
	files := fixture.build_config(content)
	config := testing.ask("ucagent.config", {}, files).config
	config.llm == {"API-Key": "***", "max_tokens": 9, "hosts": [{"password": "***"}]}
	config.secrets == {"host": "h"}
}

test_errors_contain_no_secret if {
	every row in [
		[{"env": "TOKEN=hunter2"}, "include: '$(TOKEN: none)'"],
		[{"override": "absent.token=hunter2"}, ""],
		[{}, "password: *hunter2"],
		[{"plugin": "any"}, "template_overwrite: {TOKEN: hunter2}\nplugin: {search_paths: ['/{TOKEN}']}"],
	] {
		answer := testing.ask("ucagent.config", row[0], fixture.build_config(row[1]))
		not answer.ok
		not contains(json.marshal(answer), "hunter2")
	}
}

test_workflow_selection if {
	both := `[PluginWorkflow("main", "flow.yaml"), PluginWorkflow("lost", "gone.yaml"), PluginWorkflow("odd", f())]`
	files := object.union_n([
		_single_plugin_files,
		projects.build_with_workflows("Two", "two", both),
		projects.build_with_workflows("Dark", "dark", "load()"),
	])
	_ask_with_workflow("two:main", ["One", "Two"], files).config.owner == "two"
	_ask_with_workflow("main", ["One", "Dark"], files).config.owner == "one"
	every row in [
		["main", ["One", "Two"], "workflow-ambiguous"],
		["main", [], "workflow-not-found"],
		["one:other", ["One", "Dark"], "workflow-not-found"],
		["other", ["One", "Dark"], "unresolved"],
		["odd", ["Two"], "unresolved"],
		["lost", ["Two"], "missing"],
	] {
		projects.collect_error_codes(_ask_with_workflow(row[0], row[1], files)) == [row[2]]
	}
}

_ask_with_workflow(name, plugins, files) := testing.ask(
	"ucagent.config",
	{"plugin": plugins, "plugin-workflow": name},
	files,
)

_collect_error_codes(flags, content) := projects.collect_error_codes(answer) if {
	answer := testing.ask("ucagent.config", flags, fixture.build_config(content))
}
