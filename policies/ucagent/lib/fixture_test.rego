# METADATA
# description: Workspaces for the pack's tests.
package ucagent.lib.fixture_test

config_path := ".ucagent/setting.yaml"

build_config(content) := {config_path: content}

format_locations(line_numbers) := [$"{config_path}:{n}" | some n in line_numbers]

# Two stages on lines 1 to 3.
stages := "stage:\n- {name: a, desc: d, task: [t]}\n- {name: b, desc: d, task: []}\n"

append_to_stages(content) := build_config(concat("", [stages, content]))

provider_path := "src/demo/plugin.py"

workflow_path := "src/demo/flow.yaml"

# Builds a project whose Plugin gets arguments on line 6 of the provider. files are added, or replace the defaults.
build_plugin(arguments, files) := object.union(
	{
		"ucagent-plugin.toml": "schema_version = 1\nname = 'demo'\nentry = 'demo.plugin:get'\npython_path = 'src'\n",
		"pyproject.toml": pyproject,
		"MANIFEST.in": "include ucagent-plugin.toml\ngraft src\ngraft tests\n",
		"tests/test_demo.py": "def test_demo(): pass\n",
		"src/demo/__init__.py": "",
		"src/demo/parts.py": "",
		provider_path: concat("", [_provider_header, arguments, ")\n"]),
	},
	files,
)

# Like build_plugin, with one workflow that gets arguments and has content as its configuration.
build_workflow(arguments, content, files) := build_plugin(
	$`workflows=[PluginWorkflow("main", "flow.yaml", {arguments})]`,
	object.union({workflow_path: content}, files),
)

pyproject := `[project]
name = "ucagent-demo"
version = "1.0"
[project.entry-points."ucagent.plugins"]
demo = "demo.plugin:get"
[tool.setuptools.package-data]
demo = ["**/*"]
`

_provider_header := `from pathlib import Path
from ucagent.plugins import CommandRequirement, Plugin, PluginWorkflow
from .parts import *
def get():
    return Plugin("demo", "1.0", "A plugin.", Path(__file__).parent,
        `
