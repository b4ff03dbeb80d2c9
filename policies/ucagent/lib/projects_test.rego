# METADATA
# description: Small projects for the tests of discovery and selection.
package ucagent.lib.projects_test

build_manifest(directory, id) := {$"{directory}/ucagent-plugin.toml": manifest} if {
	manifest := $"schema_version = 1\nname = '{id}'\nentry = 'provider:plugin'\npython_path = '.'\n"
}

# Builds a project with the Python expression workflows, and a flow.yaml that sets owner to id.
build_with_workflows(directory, id, workflows) := object.union(build_manifest(directory, id), {
	$"{directory}/flow.yaml": $"owner: {id}\n",
	$"{directory}/provider.py": $`from pathlib import Path
from ucagent.plugins import Plugin, PluginWorkflow
plugin = Plugin("{id}", "1", "d", Path(__file__).parent, workflows={workflows})
`,
})

collect_error_codes(answer) := [error.code | some error in answer.errors]
