# METADATA
# description: The checkers, tools and template variables that a plugin's Python code provides.
package ucagent.lib.capabilities

import data.ucagent.lib.classes
import data.ucagent.lib.plugin
import data.ucagent.lib.project

# The declared checker classes in declaration order, as {name, at}.
checkers := [{"name": classes.extract_short_name(item), "at": item} |
	some item in plugin.extract_items(plugin.root_owner, "checkers")
	_is_possible_class(item)
]

checker_names := [checker.name | some checker in checkers]

# True if every item of Plugin.checkers is statically known and has a class name.
has_all_checkers if {
	plugin.is_complete(plugin.root_owner, "checkers")
	count(checkers) == count(plugin.extract_items(plugin.root_owner, "checkers"))
}

# The calls that tool factories return, indexed by factory and then by return statement.
returned_calls := [[_extract_calls(value) | some value in python.returns(project.roots, factory)] |
	some factory in plugin.extract_items(plugin.root_owner, "tool_factories")
	factory.kind == "reference"
]

# Each tool whose name is known, as {name, at, factory, branch, index}.
tools contains {"name": _resolve_tool_name(call), "at": call.callee, "factory": i, "branch": j, "index": k} if {
	some i, returns in returned_calls
	some j, calls in returns
	some k, call in calls
	not classes.has_no_ancestor(call.callee, "ucagent.tools.")
}

tool_names contains tool.name if some tool in tools

# Returns the folded keys of every dict literal that the template_context_factory of workflow returns.
extract_context_keys(workflow) := [key |
	some value in python.returns(project.roots, workflow.fields.template_context_factory)
	some key in value.keys
]

# Returns the first other project that declares name. kind is "checker" or "tool".
find_conflicting_project(kind, name) := min({directory |
	some directory in input.facts[[kind, name]]
	directory != project.directory
})

_is_possible_class(value) if value.definition.kind == "class"

_is_possible_class(value) if {
	value.kind == "reference"
	not value.definition
}

_extract_calls(value) := [item | some item in object.get(value, "items", [value]); item.kind == "call"]

_resolve_tool_name(call) := name.value if {
	name := _fold_name_attribute(call)
	name.kind == "constant"
	is_string(name.value)
}

_fold_name_attribute(call) := name if {
	name := call.keywords.name
} else := python.attribute(project.roots, call.callee, "name")
