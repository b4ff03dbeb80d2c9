package ucagent.requirements

import data.lib.finding
import data.ucagent.lib.distribution
import data.ucagent.lib.plugin
import data.ucagent.lib.project

# METADATA
# title: requires_ucagent is a version range
# description: >-
#   `requires_ucagent` is neither empty nor a PEP 440 specifier set. A version without an operator is invalid.
# custom:
#   strength: MUST
#   source: ucagent-core
#   fix: Give each clause an operator, as in ">=26.9,<27".
findings["ucagent-format"] contains finding.at_place(value, message) if {
	value := plugin.root_owner.fields.requires_ucagent
	plugin.is_known(value)
	not _core_range
	message := $"requires_ucagent is {_format_value(value)}, which is no PEP 440 specifier set"
}

# METADATA
# scope: document
# title: requires_ucagent matches the UCAgent dependency
# description: The two have different clauses, or a range is set and `project.dependencies` does not name UCAgent.
# custom:
#   strength: SHOULD
#   source: ucagent-plugin-guide
#   fix: Use the same range in the provider and in pyproject.toml.
findings["ucagent-range"] contains finding.at_place(_core_location, message) if {
	other_range := _find_different_range("ucagent", _core_range, _dependencies)
	declared_range := _format_range(_core_range)
	message := $"requires_ucagent allows {declared_range}, and the UCAgent dependency {_format_range(other_range)}"
}

findings["ucagent-range"] contains finding.at_place(_core_location, "project.dependencies does not name UCAgent") if {
	count(_core_range) > 0
	names := _parse_names(_dependencies)
	not "ucagent" in names
}

# METADATA
# scope: document
# title: A Python requirement follows PEP 508
# description: >-
#   An item of `python_requirements` or `project.dependencies` is not a PEP 508 requirement. Extras, markers and `name @
#   url` are valid.
# custom:
#   strength: MUST
#   source: ucagent-core
#   fix: Write a name and then any range, as in "tabulate>=0.9,<1".
findings["python-format"] contains finding.at_place(item, $"{_format_value(item)} is no PEP 508 requirement") if {
	some owner in plugin.owners
	some item in plugin.extract_items(owner, "python_requirements")
	plugin.is_known(item)
	not _parse_requirement(item)
}

findings["python-format"] contains _build_dependency_finding(i, message) if {
	is_array(project.metadata.dependencies)
	some i, dependency in project.metadata.dependencies
	not distribution.parse_requirement(dependency)
	message := $"{text.show(dependency)} is no PEP 508 requirement"
}

findings["python-format"] contains finding.at(project.pyproject, ["project", "dependencies"], message) if {
	type_name(project.metadata.dependencies) != "array"
	message := "project.dependencies is not a list of requirements"
}

# METADATA
# title: The distribution depends on what the plugin requires
# description: >-
#   A name in `python_requirements` is not in `project.dependencies`. A workflow's requirement may be in an optional
#   group instead. Dynamic dependencies are not checked.
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: Add it to pyproject.toml, so that installing the plugin installs it.
findings["not-in-metadata"] contains finding.at_place(required.at, message) if {
	some owner in plugin.owners
	some required in distribution.parse_requirements(owner)
	names := _parse_names(_collect_dependencies(owner.index))
	not required.name in names
	message := $"{required.name} is required, and is not a dependency in pyproject.toml"
}

# METADATA
# title: The plugin declares what the distribution depends on
# description: A dependency other than UCAgent is not in any `python_requirements`, so it is not checked at startup.
# custom:
#   strength: SHOULD
#   source: ucagent-plugin-guide
#   fix: Add it to the python_requirements of the plugin, or of the workflow that uses it.
findings["not-declared"] contains _build_dependency_finding(i, $"{name} is in no python_requirements") if {
	declared := _declared_names | {"ucagent"}
	some i, dependency in _dependencies
	name := distribution.parse_requirement(dependency).name
	not name in declared
}

# METADATA
# title: A requirement has a consistent range
# description: >-
#   The provider and `pyproject.toml` specify different clauses for a requirement. Order and whitespace are ignored.
# custom:
#   strength: SHOULD
#   source: ucagent-plugin-guide
#   fix: Use the same range in the provider and in pyproject.toml.
findings["range-differs"] contains finding.at_place(required.at, message) if {
	some owner in plugin.owners
	some required in distribution.parse_requirements(owner)
	other_range := _find_different_range(required.name, required.specifiers, _collect_dependencies(owner.index))
	declared_range := _format_range(required.specifiers)
	allowed_range := _format_range(other_range)
	message := $"{required.name} is required in {declared_range}, and pyproject.toml allows {allowed_range}"
}

# METADATA
# scope: document
# title: A command requirement is well formed
# description: >-
#   An item of `command_requirements` is not a `CommandRequirement`, has a blank name or no alternatives, or has a blank
#   or non-string item in one of its tuples.
# custom:
#   strength: MUST
#   source: ucagent-core
#   fix: Write it as CommandRequirement("Yosys", ("yosys",)).
findings["command-format"] contains finding.at_place(item, $"{_format_value(item)} is no CommandRequirement") if {
	some item in _command_items
	plugin.is_known(item)
	not _is_command(item)
}

findings["command-format"] contains finding.at_place(fields.name, "the command's name is blank or not a string") if {
	some fields in _commands
	_is_blank_or_not_string(fields.name)
}

findings["command-format"] contains finding.at_place(fields.alternatives, "the command has no alternatives") if {
	some fields in _commands
	_is_empty(fields.alternatives)
}

findings["command-format"] contains finding.at_place(item, $"an item of {field} is blank or not a string") if {
	some fields in _commands
	some field in ["alternatives", "version_args", "required_subcommands"]
	some item in fields[field].items
	_is_blank_or_not_string(item)
}

_core_location := object.get(plugin.root_owner.fields, "requires_ucagent", plugin.root_owner.value)

_core_range := [] if {
	_is_empty(object.get(plugin.root_owner.fields, "requires_ucagent", {"kind": "constant", "value": ""}))
} else := clauses if {
	clauses := pep440.specifiers(_extract_string(plugin.root_owner.fields.requires_ucagent))
	clauses != null
}

_dependencies := dependencies if {
	not project.is_dynamic("dependencies")
	dependencies := object.get(project.metadata, "dependencies", [])
	is_array(dependencies)
}

# Returns the dependencies that can satisfy a requirement of the workflow index, or of the plugin for null.
_collect_dependencies(null) := _dependencies

_collect_dependencies(workflow) := array.concat(_dependencies, optional) if {
	workflow != null
	not project.is_dynamic("optional-dependencies")
	optional := [dependency | some group in project.metadata["optional-dependencies"]; some dependency in group]
}

_declared_names := _parse_names([_extract_string(item) | some item in items]) if {
	plugin.has_all_workflows
	every owner in plugin.owners {
		plugin.is_complete(owner, "python_requirements")
	}
	items := [item | some owner in plugin.owners; some item in plugin.extract_items(owner, "python_requirements")]
}

# A malformed requirement still names its distribution, and so is not also reported as absent.
_parse_names(requirements) := {distribution.parse_requirement(name).name |
	some dependency in requirements
	is_string(dependency)
	some name in regex.find_n(`[A-Za-z0-9]+([._-]+[A-Za-z0-9]+)*`, dependency, 1)
}

# Returns the first range that dependencies specify for name. Undefined if any of them equals clauses.
_find_different_range(name, clauses, dependencies) := ranges[0] if {
	ranges := [parsed.specifiers |
		some dependency in dependencies
		parsed := distribution.parse_requirement(dependency)
		parsed.name == name
	]
	not clauses in ranges
}

_format_range([]) := "any version"

_format_range(clauses) := text.show(concat(",", clauses)) if clauses != []

_build_dependency_finding(i, message) := finding.at(project.pyproject, ["project", "dependencies", i], message)

_parse_requirement(item) := distribution.parse_requirement(_extract_string(item))

_is_command(item) if plugin.resolve_class(item) == "CommandRequirement"

_command_items contains item if {
	some owner in plugin.owners
	some item in plugin.extract_items(owner, "command_requirements")
}

_commands contains plugin.bind_arguments(item) if {
	some item in _command_items
	_is_command(item)
}

_is_empty(value) if value.items == []

_is_empty(value) if [value.kind, value.value] in {["constant", ""], ["constant", null]}

_extract_string(value) := value.value if {
	value.kind == "constant"
	is_string(value.value)
}

_is_blank_or_not_string(value) if {
	plugin.is_known(value)
	not regex.match(`\S`, concat("", [content | content := _extract_string(value)]))
}

_format_value(value) := text.show(value.value) if {
	value.kind == "constant"
} else := $"a {value.kind}"
