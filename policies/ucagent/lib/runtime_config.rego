# METADATA
# description: >-
#   The runtime configuration that a run's child processes read. It contains only the settings that plugins request.
package ucagent.lib.runtime_config

import data.lib.objects
import data.ucagent.lib.active_plugins
import data.ucagent.lib.answers
import data.ucagent.lib.display_paths
import data.ucagent.lib.layers
import data.ucagent.lib.runtime_keys
import data.ucagent.lib.selection

path := ".ucagent/runtime_config.json"

value := object.union_n([
	{
		"schema_version": 1,
		"DUT": layers.variables.DUT,
		"OUT": layers.variables.OUT,
		"runtime_options": _runtime_options,
		"plugin_python_paths": objects.remove_duplicates([display_paths.make_absolute(root) |
			some summary in active_plugins.summaries
			some root in summary.import_roots
		]),
		"launch_context": {
			"config_file": _config_file,
			"plugin_selectors": [selected.selector | some selected in selection.plugins],
			"plugin_workflow": _workflow.id,
			"workflow_config_file": _workflow.file,
		},
	},
	{"ucagent_python_path": filepath.dir(display_paths.make_absolute(directory)) | directory := input.flags.core},
	_test_paths,
	{"plugin_options": _options | count(_options) > 0},
])

errors := array.concat(active_plugins.build_unresolved_errors(["runtime_config_keys"]), [_check_key(key) |
	some key in _keys
])

_keys := [key |
	some summary in active_plugins.summaries
	some owner in summary.owners
	some key in runtime_keys.collect_declared(owner)
]

_options[key.at.value] := runtime_keys.lookup_value(layers.final.value, key.at.value) if {
	some key in _keys
	key.state == "valid"
}

_check_key(key) := answers.build_error_at(code, key.at, $"a runtime key {reason}") if {
	[code, reason] := {
		"malformed": ["runtime-key-format", "is not identifiers joined by dots"],
		"repeated": ["runtime-key-format", "is repeated"],
		"secret": ["runtime-key-secret", "names a secret"],
	}[key.state]
} else := answers.build_error_at("runtime-key-value", key.at, $"the runtime key {key.at.value} is {invalid_type}") if {
	invalid_type := runtime_keys.describe_invalid_type(layers.final, key.at.value)
}

default _runtime_options := {}

_runtime_options := layers.final.value.runtime_options if is_object(layers.final.value.runtime_options)

default _config_file := null

_config_file := display_paths.make_absolute(input.flags.config)

default _workflow := {"id": null, "file": null}

_workflow := {"id": selection.workflow.id, "file": display_paths.make_absolute(selection.workflow.config_file)}

default _test_paths := {}

_test_paths := {"test_output_dir": directory, "current_test_report": ".ucagent/current_test_report.json"} if {
	directory := layers.final.value.tools.RunTestCases.test_dir
	is_string(directory)
	directory != ""
}
