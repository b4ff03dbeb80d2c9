package ucagent.provider

import data.lib.finding
import data.library.ucagent.descriptors
import data.ucagent.lib.classes
import data.ucagent.lib.plugin
import data.ucagent.lib.project
import data.ucagent.lib.runtime_keys
import data.ucagent.lib.settings

# METADATA
# title: The entry resolves to a provider
# description: The entry's module is not under the first import root, or the module does not define the attribute.
# custom:
#   strength: MUST
#   source: ucagent-core
#   fix: Correct the entry or python_path, or define the provider.
findings["not-found"] contains finding.at_place(project.entry.location, _not_found_message)

# METADATA
# title: The provider returns a Plugin
# description: The provider requires arguments, has no `return`, or returns another type.
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: Make it a function without parameters that returns ucagent.plugins.Plugin(...).
findings["not-a-plugin"] contains _not_a_plugin_finding

# METADATA
# title: The descriptor is statically analyzable
# description: The provider cannot be constant-folded, so every rule that needs the descriptor is skipped.
# custom:
#   strength: SHOULD
#   source: ucagent-plugin-guide
#   fix: End the provider with a single return of Plugin(...), or check it with `evaluate do ucagent.validate`.
findings.opaque contains finding.at_place(plugin.descriptor, message) if {
	not plugin.root_owner
	not _not_found_message
	not _not_a_plugin_finding
	not plugin.descriptor.unreadable
	message := "only running the provider gives its Plugin, so provider checks were skipped; ucagent.validate runs it"
}

# METADATA
# title: Each field is statically analyzable
# description: A field or item cannot be constant-folded. Only the checks that need it are skipped.
# custom:
#   strength: HEURISTIC
#   source: ucagent-plugin-guide
#   fix: Write it as a constant, or check it with `evaluate do ucagent.validate`.
findings.unresolved contains finding.at_place(value, message) if {
	some argument in _arguments
	some [name, value] in _expand_argument(argument)
	value.kind == "unknown"
	not value.unreadable
	message := $"{name} cannot be known without running the provider, so it was not checked"
}

# METADATA
# title: A constructor's arguments match its fields
# description: >-
#   A call of `Plugin`, `PluginWorkflow` or `CommandRequirement` has a missing, unknown, repeated or extra argument.
# custom:
#   strength: MUST
#   source: ucagent-core
#   fix: Pass each required field once, and only fields that the class defines.
findings.arguments contains finding.at_place(location, $"{class} {reason}") if {
	some call in _constructors
	class := plugin.resolve_class(call)
	some [location, reason] in _check_arguments(call, descriptors.classes[class])
}

# METADATA
# title: A tuple field is a tuple
# description: The field is a single item, such as `(x)` without a trailing comma.
# custom:
#   strength: MUST
#   source: ucagent-core
#   fix: Add the comma, as in (item,).
findings["not-a-sequence"] contains finding.at_place(argument.value, $"{argument.name} is one item, not a tuple") if {
	some argument in _arguments
	argument.field in descriptors.sequences
	_is_single_item(argument.value)
}

# METADATA
# title: Workflows and factories have the expected types
# description: A workflow is not a `PluginWorkflow`, or a factory is a constant or a path.
# custom:
#   strength: MUST
#   source: ucagent-core
#   fix: Pass a PluginWorkflow(...) as a workflow, and the function itself as a factory.
findings["item-type"] contains finding.at_place(value, message) if some [value, message] in _type_errors

# METADATA
# title: The plugin has the name in its manifest
# description: "`Plugin.name` differs from `name` in `ucagent-plugin.toml`."
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: Use one ID in the manifest, the entry point and the provider.
findings["name-mismatch"] contains finding.at_place(_known_fields.name, message) if {
	id := project.id
	not plugin.extract_string(plugin.root_owner, "name") == id
	message := $`Plugin.name is {_format_value(_known_fields.name)}, and the manifest says "{id}"`
}

# METADATA
# title: The version follows PEP 440
# description: "`Plugin.version` is not a string that PEP 440 allows."
# custom:
#   strength: MUST
#   source: ucagent-core
#   fix: Write it as "1.2.0" or "1.2.0.dev3".
findings["version-format"] contains finding.at_place(_known_fields.version, message) if {
	not _version
	message := $"Plugin.version is {_format_value(_known_fields.version)}, which is no PEP 440 version"
}

# METADATA
# title: The plugin has the version of its distribution
# description: "`Plugin.version` differs from a static `project.version`."
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: Update both versions together.
findings["version-mismatch"] contains finding.at_place(_known_fields.version, message) if {
	project_version := project.metadata.version
	is_string(project_version)
	version := pep440.version(project_version)
	version != null
	version != _version
	message := $`Plugin.version is {_format_value(_known_fields.version)}, and pyproject.toml says "{project_version}"`
}

# METADATA
# title: The plugin has a description
# description: "`Plugin.description` is blank or not a string."
# custom:
#   strength: MUST
#   source: ucagent-core
#   fix: Describe in one sentence what the plugin does.
findings.description contains finding.at_place(_known_fields.description, message) if {
	not _has_description
	message := "Plugin.description is blank or no string"
}

# METADATA
# title: The API version is 1
# description: The core loads only plugins whose `api_version` is 1.
# custom:
#   strength: MUST
#   source: ucagent-core
#   fix: Omit api_version.
findings["api-version"] contains finding.at_place(argument, message) if {
	argument := _known_fields.api_version
	object.get(argument, "value", null) != 1
	message := $"Plugin.api_version is {_format_value(argument)}, not 1"
}

# METADATA
# title: The root is a directory inside the project
# description: "`Plugin.root` does not exist, is a file, or is outside the project."
# custom:
#   strength: MUST
#   source: ucagent-core
#   fix: Write root=Path(__file__).resolve().parent.
findings.root contains finding.at_place(_known_fields.root, "Plugin.root is not a folder inside the project") if {
	not plugin.root
}

# METADATA
# title: The plugin provides something
# description: The plugin has no tool factory, checker, document, skill, workflow or asset.
# custom:
#   strength: SHOULD
#   source: ucagent-plugin-guide
#   fix: Declare what the plugin adds.
findings.empty contains finding.at_place(plugin.root_owner.value.callee, "the plugin provides nothing") if {
	every field in ["tool_factories", "checkers", "guide_doc_paths", "skill_paths", "workflows", "assets"] {
		plugin.is_complete(plugin.root_owner, field)
		plugin.extract_items(plugin.root_owner, field) == []
	}
}

# METADATA
# title: A runtime key is a unique dotted name
# description: An item of `runtime_config_keys` is not identifiers joined by dots, or is repeated.
# custom:
#   strength: MUST
#   source: ucagent-core
#   fix: Write each key once, as "section.name".
findings["runtime-key-format"] contains finding.at_place(key.at, message) if {
	some key in _runtime_keys
	reason := {"malformed": "is not identifiers joined by dots", "repeated": "is repeated"}[key.state]
	message := $"the runtime key {_format_value(key.at)} {reason}"
}

# METADATA
# title: A runtime key names no secret
# description: The key contains `secret`, `token`, `password` or `api_key`, ignoring case, as `max_tokens` does.
# custom:
#   strength: MUST
#   source: ucagent-core
#   fix: Rename the key, or pass a real secret through the environment.
findings["runtime-key-secret"] contains finding.at_place(key.at, message) if {
	some key in _runtime_keys
	key.state == "secret"
	message := $"the runtime key {_format_value(key.at)} is taken for a secret"
}

# METADATA
# title: A runtime key has a scalar value
# description: In a workflow that the key applies to, its value is a list, a mapping or a non-finite number.
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: List the keys of the nested scalar values instead.
findings["runtime-key-value"] contains finding.at_place(key.at, message) if {
	some index, workflow in plugin.workflows
	keys := array.concat(runtime_keys.collect_declared(plugin.root_owner), runtime_keys.collect_declared(workflow))
	keys != []
	final := settings.final with input.item as index # regal ignore:with-outside-test-context
	some key in keys
	key.state == "valid"
	invalid_type := runtime_keys.describe_invalid_type(final, key.at.value)
	file_name := filepath.base(input.subject.config_files[index])
	message := $"the runtime key {_format_value(key.at)} is {invalid_type} in {file_name}"
}

_not_found_message := $`the module "{module}" is not under {concat(" or ", _entry_roots)}` if {
	module := split(project.entry.target, ":")[0]
	python.fold(_entry_roots, concat("", [module, ":"])).kind == "missing"
} else := $`"{project.entry.target}" names nothing that {plugin.provider.path} defines` if {
	plugin.provider.kind == "missing"
}

_entry_roots := array.slice(project.roots, 0, 1) if {
	project.has_file("ucagent-plugin.toml")
} else := project.roots

_function := plugin.provider.definition if plugin.provider.definition.decorated == false

_not_a_plugin_finding := finding.at_place(_function, $"the provider needs the argument {parameter}") if {
	parameter := _function.required[0]
} else := finding.at_place(_function, "the provider returns nothing") if {
	_function.returns == 0
} else := finding.at_place(plugin.provider.definition, "the provider is a class that is no Plugin") if {
	classes.has_no_ancestor(plugin.provider, "ucagent.")
} else := finding.at_place(plugin.descriptor, message) if {
	plugin.is_known(plugin.descriptor)
	not plugin.root_owner
	message := $"the provider gives {_format_value(plugin.descriptor)}, not a Plugin"
}

_known_fields[field] := value if {
	some field, value in plugin.root_owner.fields
	value.kind != "unknown"
}

_version := version if {
	version := pep440.version(plugin.extract_string(plugin.root_owner, "version"))
	version != null
}

_has_description if trim_space(plugin.extract_string(plugin.root_owner, "description")) != ""

_constructors contains owner.value if some owner in plugin.owners

_constructors contains item if {
	some owner in plugin.owners
	some item in plugin.extract_items(owner, "command_requirements")
	plugin.resolve_class(item) == "CommandRequirement"
}

# Each argument that is a field of its constructor.
_arguments contains {"field": field, "name": concat(".", [class, field]), "value": value} if {
	some call in _constructors
	class := plugin.resolve_class(call)
	some field, value in plugin.bind_arguments(call)
	field in descriptors.classes[class].fields
}

_expand_argument(argument) := [[name, item] | some item in argument.value.items] if {
	argument.value.kind == "sequence"
	name := $"an item of {argument.name}"
} else := [[argument.name, argument.value]]

_check_arguments(call, class) := union({unknown, repeated, surplus, missing}) if {
	positional := array.slice(class.fields, 0, count(call.args))
	accepted := array.concat(class.fields, object.get(class, "later", []))
	unknown := {[value, concat(" ", ["has no field", name])] | some name, value in call.keywords; not name in accepted}
	duplicates := array.concat(call.repeated, [object.union(call.keywords[name], {"name": name}) |
		some name in positional
	])
	repeated := {[value, concat(" ", ["gets", value.name, "twice"])] | some value in duplicates}
	surplus := {[value, "gets more arguments than it has fields"] | value := call.args[count(class.fields)]}

	# A misspelled keyword is reported once, and not also as a missing field.
	intended := {text.nearest(name, class.fields) | some name, _ in call.keywords}
	missing := {[call.callee, concat(" ", ["lacks", name])] |
		some name in class.required
		not name in positional
		not call.keywords[name]
		not name in intended
	}
}

_is_single_item(value) if value.kind in {"path", "reference", "call"}

_is_single_item(value) if {
	is_string(value.value)
	value.value != ""
}

_type_errors contains [item, $"a workflow is {_format_value(item)}, not a PluginWorkflow"] if {
	some i, item in plugin.extract_items(plugin.root_owner, "workflows")
	item.kind != "unknown"
	not plugin.workflows[i]
}

_type_errors contains [item, $"a tool factory is {_format_value(item)}, not a function"] if {
	some item in plugin.extract_items(plugin.root_owner, "tool_factories")
	item.kind in {"constant", "path"}
}

_type_errors contains [factory, $"the context factory is {_format_value(factory)}, not a function"] if {
	some workflow in plugin.workflows
	factory := workflow.fields.template_context_factory
	factory.kind in {"constant", "path"}
	factory.value != null
}

_runtime_keys contains key if {
	some owner in plugin.owners
	some key in runtime_keys.collect_declared(owner)
}

_format_value(value) := "None" if {
	value.value == null
} else := json.marshal(value.value) if {
	value.kind == "constant"
} else := $"{classes.extract_short_name(value.callee)}(...)" if {
	value.kind == "call"
} else := classes.extract_short_name(value) if {
	value.kind == "reference"
} else := {"path": "a path", "sequence": "a tuple or list", "mapping": "a dict"}[value.kind]
