# METADATA
# description: The selected plugins and the target workspace.
package ucagent.lib.active_plugins

import data.ucagent.lib.answers
import data.ucagent.lib.contribution
import data.ucagent.lib.display_paths
import data.ucagent.lib.layers
import data.ucagent.lib.selection

# Each plugin's contribution.summary, with its name and, as view, the input for gate.findings.
summaries := [object.union(summary, {"name": selected.name, "view": {"subject": subject, "item": item}}) |
	some i, selected in selection.plugins
	subject := selection.build_subject(selected)
	item := _find_workflow_index(i)
	summary := contribution.summary with input.subject as subject with input.item as item
]

# The workspace directory, with symlinks resolved.
workspace_directory := workspace.resolve(layers.workspace_path).real

resolve_path(name) := filepath.join(workspace_directory, name)

# Returns path relative to the workspace, or as an absolute path if it is outside the workspace.
relativize_path(path) := "." if {
	filepath.join(_absolute_workspace, path) == _absolute_workspace
} else := trim_prefix(filepath.join(_absolute_workspace, path), $"{trim_suffix(_absolute_workspace, "/")}/")

# Returns one error for each plugin in which any of fields is statically unknown, naming the first such field.
build_unresolved_errors(fields) := [answers.build_error("unresolved", message) |
	some summary in summaries
	field := [name | some name in fields; name in summary.unknown][0]
	message := concat(" ", ["the", field, "of", summary.name, "cannot be known without running code"])
]

name_conflicts := [answers.build_error("cross-plugin", message) |
	some i, summary in summaries
	some earlier in array.slice(summaries, 0, i)
	some kind, names in summary.names
	some name in (names & earlier.names[kind])
	message := concat(" ", [earlier.name, "and", summary.name, "both have the", kind, name])
]

_absolute_workspace := display_paths.make_absolute(layers.workspace_path)

_find_workflow_index(i) := selection.workflow.index if {
	selection.workflow.plugin == i
} else := null
