# METADATA
# description: The names that each project declares, keyed by [kind, name], for cross-project rules.
package ucagent.facts

import data.ucagent.lib.assets
import data.ucagent.lib.capabilities
import data.ucagent.lib.plugin
import data.ucagent.lib.project

shared[["id", project.id]] contains project.directory

shared[["checker", name]] contains project.directory if some name in capabilities.checker_names

shared[["tool", name]] contains project.directory if some name in capabilities.tool_names

shared[["guide-doc", file.name]] contains project.directory if {
	some resource in assets.valid
	resource.field == "guide_doc_paths"
	some file in assets.collect_files(resource)
}

# A project whose declarations are statically unknown may supply any name.
shared[["incomplete", "checkers"]] contains project.directory if not capabilities.has_all_checkers

shared[["incomplete", "guide-doc"]] contains project.directory if not _has_all_documents

_has_all_documents if {
	plugin.has_all_workflows
	every owner in plugin.owners {
		assets.is_complete("guide_doc_paths", owner.index)
	}
}
