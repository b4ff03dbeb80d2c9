package ucagent.tool

import data.lib.finding
import data.library.ucagent.core
import data.ucagent.lib.capabilities
import data.ucagent.lib.classes
import data.ucagent.lib.plugin
import data.ucagent.lib.project
import data.ucagent.lib.settings

# METADATA
# title: A factory returns tools
# description: A tool factory returns an instance of a class that does not derive from `UCTool`.
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: Derive the class from ucagent.tools.uctool.UCTool.
findings["not-a-tool"] contains finding.at_place(call.callee, message) if {
	some call in _calls
	classes.has_no_ancestor(call.callee, "ucagent.tools.")
	message := $"{classes.extract_short_name(call.callee)} does not derive from UCTool"
}

# METADATA
# title: A tool describes its arguments
# description: Neither the tool's class nor an ancestor in the import roots sets `args_schema`.
# custom:
#   strength: SHOULD
#   source: ucagent-plugin-guide
#   fix: Set args_schema to a pydantic model.
findings["args-schema"] contains finding.at_place(call.callee, message) if {
	some call in _calls
	call.callee.definition
	not call.keywords.args_schema
	classes.has_ancestor(call.callee, "ucagent.tools.")
	python.attribute(project.roots, call.callee, "args_schema").kind == "missing"
	message := $"{classes.extract_short_name(call.callee)} sets no args_schema"
}

# METADATA
# title: Tool names are unique
# description: One `return` contains a name twice, or two factories with a single `return` each return the same name.
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: Remove one of the tools, or rename it.
findings.duplicate contains finding.at_place(tool.at, $`there is already a tool named "{tool.name}"`) if {
	some tool in capabilities.tools
	some other in capabilities.tools
	other.name == tool.name
	_is_always_registered_after(tool, other)
}

# METADATA
# title: A tool does not reuse a core tool's name
# description: The core rejects the tool, even if `tools.ignore_tools` hides the core tool.
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: Rename the tool.
findings["core-conflict"] contains finding.at_place(tool.at, $`the core has a tool named "{tool.name}"`) if {
	some tool in capabilities.tools
	tool.name in core.core_tools
}

# METADATA
# title: A tool does not reuse an optional core tool's name
# description: Older cores, or some modes, have a tool of that name.
# custom:
#   strength: SHOULD
#   source: ucagent-plugin-guide
#   fix: Rename the tool, unless it moved from the core to this plugin.
findings["optional-name"] contains finding.at_place(tool.at, $`some cores have a tool named "{tool.name}"`) if {
	some tool in capabilities.tools
	tool.name in core.optional_tools
}

# METADATA
# title: Tool names are unique across plugins
# description: >-
#   Another project in the workspace has a tool of the same name, so the two plugins cannot be active together.
# custom:
#   strength: SHOULD
#   source: ucagent-plugin-guide
#   fix: Rename one of the tools.
findings["cross-plugin"] contains finding.at_place(tool.at, message) if {
	some tool in capabilities.tools
	not tool.name in core.core_tools
	other_project := capabilities.find_conflicting_project("tool", tool.name)
	message := $`the plugin in {other_project} also has a tool named "{tool.name}"`
}

# METADATA
# title: At least one workflow enables the tool
# description: Every workflow of the plugin hides the tool, by `tools.ignore_tools` or `tools.selected_tools`.
# custom:
#   strength: HEURISTIC
#   source: ucagent-plugin-guide
#   fix: Remove the tool from a workflow's ignore_tools, or add it to selected_tools.
findings.filtered contains finding.at_place(tool.at, $`every workflow hides the tool "{tool.name}"`) if {
	plugin.has_all_workflows
	count(plugin.workflows) > 0
	some tool in capabilities.tools
	not tool.name in core.core_tools
	every index, _ in plugin.workflows {
		_is_hidden(_filters[index], tool.name)
	}
}

_calls contains call if {
	some returns in capabilities.returned_calls
	some calls in returns
	some call in calls
}

_is_always_registered_after(tool, other) if {
	[tool.factory, tool.branch] == [other.factory, other.branch]
	tool.index > other.index
}

_is_always_registered_after(tool, other) if {
	tool.factory > other.factory
	count(capabilities.returned_calls[tool.factory]) == 1
	count(capabilities.returned_calls[other.factory]) == 1
}

_filters[index] := final.value.tools if {
	some index, _ in plugin.workflows
	final := settings.final with input.item as index # regal ignore:with-outside-test-context
}

_is_hidden(filters, name) if {
	some pattern in filters.ignore_tools
	_is_pattern_match(pattern, name)
}

_is_hidden(filters, name) if {
	filters.selected_tools[0]
	every pattern in filters.selected_tools {
		not settings.has_placeholder(pattern)
		not _is_pattern_match(pattern, name)
	}
}

_is_pattern_match(pattern, name) if {
	is_string(pattern)
	literal := regex.replace(pattern, `[\\.+?()|\[\]{}^$]`, `\$0`)
	regex.match(concat("", ["^", replace(literal, "*", ".*"), "$"]), name)
}
