# METADATA
# description: >-
#   The configuration layers that a command's flags provide. The caller adds the workflow layer, because plugin
#   discovery depends on all the other layers.
package ucagent.lib.layer_sources

import data.lib.paths
import data.library.ucagent.core
import data.ucagent.lib.answers
import data.ucagent.lib.display_paths
import data.ucagent.lib.secrets

# Merges all layers, including workflow_layers. If a file is unreadable or does not parse, the result has an error and
# no id.
merge_layers(workflow_layers) := _merge_sources(array.flatten([
	_lower_layers,
	_language_layers,
	workflow_layers,
	_upper_layers,
]))

render_config(merged) := dialect.ucagent_render(merged, build_core_variables(merged), context) if merged.id

# Returns the variables of the first substitution pass. Version is never set, and DUT is set only by --dut.
build_core_variables(merged) := object.union(
	{"OUT": _resolve_output_directory(merged), "WORKSPACE": display_paths.make_absolute(input.flags.workspace)},
	{"DUT": dut | dut := input.flags.dut},
)

core_layer := _build_file_layer("core", filepath.join(input.flags.core, "setting.yaml"))

context := _index_pairs(input.flags.var)

# Returns the errors in the flags and in the merged files.
collect_errors(merged) := secrets.mask_errors(merged, array.flatten([
	_flag_errors,
	[build_read_error(merged.error) | merged.error],
	[answers.build_error_at(code, document.place(file, violation.pointer), violation.message) |
		some file in merged.files
		some violation in schema.check("ucagent.#ConfigFile", file.value, [])
		code := {true: "not-a-mapping", false: "include-format"}[violation.pointer == []]
	],
	[_build_event_error(event) | some event in merged.events],
]))

# Separate from collect_errors, because a plugin can be discovered and loaded with a core that has no settings.
core_errors := [answers.build_error("missing", $"--core {display_paths.format(input.flags.core)} has no setting.yaml") |
	paths.is_directory(input.flags.core)
	not core_layer
]

# A parser's message may quote the invalid line, so it is replaced if that line contains a secret.
build_read_error(error) := answers.build_error_at(error.cause, error, message) if {
	lines := split(workspace.read_with(error.path, {"format": "text", "optional": true}).value, "\n")
	secrets.is_secret_key(lines[error.line - 1])
	message := "this line, which holds a secret, cannot be read"
} else := answers.build_error_at(error.cause, error, error.message)

_merge_sources(sources) := dialect.ucagent_layers(_defaults, sources, {
	"environment": _index_pairs(input.flags.env),
	"folder": input.current,
})

_defaults := {} if {
	core_layer
} else := core.defaults

_lower_layers := array.concat(
	[core_layer | core_layer],
	[source | source := _build_file_layer("user", filepath.join(input.flags.home, _settings_path))],
)

# Only the lower layers can select the language.
_language_layers := [source |
	directory := input.flags.core
	language := object.get(_merge_sources(_lower_layers).value, "lang", core.defaults.lang)
	source := _build_file_layer("language", filepath.join(directory, $"lang/{language}/config/default.yaml"))
]

_upper_layers := array.flatten([
	[source | source := _build_file_layer("workspace", filepath.join(input.flags.workspace, _settings_path))],
	[source | source := _build_file_layer("config", input.flags.config); paths.is_file(source.path)],
	[{"layer": "override", "key": key, "text": raw_value} | some [key, raw_value] in input.flags.override],
	[{"layer": "override", "value": {"skill": {"use_skill": false}}} | input.flags.no_use_skill],
])

_settings_path := ".ucagent/setting.yaml"

_build_file_layer(layer, path) := {"layer": layer, "path": path} if not paths.is_missing(path)

# If a name is repeated, the last value takes precedence.
_index_pairs(pairs) := object.union_n([{name: value} | some [name, value] in pairs])

_resolve_output_directory(merged) := provided if {
	provided := input.flags.output
} else := merged.value.output if {
	is_string(merged.value.output)
} else := "output"

_flag_errors := [answers.build_error("missing", $"--{flag} {reason}") |
	some flag, kind in {"config": "file", "core": "folder"}
	path := input.flags[flag]
	workspace.resolve(path).kind != kind
	reason := concat(" ", [display_paths.format(path), "is no", kind])
]

_build_event_error(event) := answers.build_error_at("include-missing", event, message) if {
	event.kind == "include-not-found"
	message := $"the include {text.show(event.name)} is not found"
}

_build_event_error(event) := answers.build_error_at(event.kind, event, message) if {
	event.kind == "include-cycle"
	message := $"including {text.show(event.name)} closes a loop"
}

_build_event_error(event) := answers.build_error_at(code, event, message) if {
	code := {"edit-malformed": "edit-syntax", "edit-failed": "edit-target"}[event.kind]
	message := $"the edit {text.show(event.key)} fails: {event.reason}"
}
