# METADATA
# description: >-
#   A configuration as UCAgent loads it, merged over the core's defaults and with no environment variables. It is the
#   subject, or the include chain of the workflow input.item. A command may provide its own as input.settings.
package ucagent.lib.settings

import data.lib.finding
import data.library.ucagent.core
import data.ucagent.lib.plugin

merge_file(path) := dialect.ucagent_merge(core.defaults, path)

is_standalone if input.subject.kind == "config"

merged := merge_file(input.subject.path) if {
	is_standalone
} else := merge_file(input.subject.config_files[input.item])

# The merged configuration, with variables substituted.
final := input.settings if {
	is_object(input.settings)
} else := dialect.ucagent_render(merged, _variables, _context_placeholders) if {
	merged.id
}

# Applies UCAgent's first substitution pass to template.
substitute_core_variables(template) := substitute_variables(template, _variables)

substitute_variables(template, variables) := strings.replace_n(replacements, normalized) if {
	normalized := regex.replace(template, `\{\s*(\w+)\s*\}`, "{$1}")
	replacements := {concat("", ["{", name, "}"]): value | some name, value in variables}
}

events[event.kind] contains event if some event in merged.events

file_violations contains [file, violation] if {
	some file in merged.files
	some violation in schema.check("ucagent.#ConfigFile", file.value, [])
}

# True if a file of the include chain was not merged, so a value that seems absent may be set there.
is_partial if events["include-not-found"]

is_partial if file_violations != set()

# Returns a finding for each list item of config that crashes UCAgent's variable substitution.
check_list_items(config) := {finding.at(config, pointer, message) |
	walk(config.value, [list_pointer, list])
	is_array(list)
	some i, value in list
	type_name(value) in {"number", "boolean", "null"}
	pointer := array.concat(list_pointer, [i])
	message := $"{text.pointer(pointer)} is {text.show(value)}, which a list cannot hold"
}

# A remaining placeholder is substituted at run time, so the value cannot be checked.
has_placeholder(value) if {
	is_string(value)
	regex.match(`\{\s*[\pL_][\pL\pN_]*\s*\}`, value)
}

# Returns the violations of the CUE definition by the final value at pointer, as {kind, within, finding}. within is
# relative to pointer. A violation that substitution at run time may remove is skipped.
check_schema(definition, pointer) := [{
	"kind": violation.kind,
	"within": array.slice(violation.pointer, count(pointer), count(violation.pointer)),
	"finding": finding.of_violation(final, violation),
} |
	some violation in schema.check(definition, final.value, pointer)
	not _is_decided_at_run_time(violation.kind, object.get(final.value, violation.pointer, null))
]

_is_decided_at_run_time("value", value) if has_placeholder(value)

# Only a string that consists of a single placeholder can change its type.
_is_decided_at_run_time("type", value) if {
	has_placeholder(value)
	regex.match(`^\{[^{}]*\}$`, value)
}

_variables := object.union({"DUT": "SampleDut", "OUT": _output_directory}, _workspace_variable)

# A context factory takes precedence over the YAML and is never run, so these variables stay placeholders.
_context_placeholders[name] := concat("", ["{", name, "}"]) if {
	plugin.is_provided(plugin.workflows[input.item], "template_context_factory")
	some name, _ in merged.value.template_overwrite
	is_string(name)
	name != "GUIDE_DOC"
}

default _output_directory := "output"

_output_directory := merged.value.output if is_string(merged.value.output)

default _workspace_variable := {}

_workspace_variable := {"WORKSPACE": filepath.dir(filepath.dir(file))} if {
	file := filepath.join(input.root, input.subject.path)
	endswith(file, "/.ucagent/setting.yaml")
}
