# METADATA
# description: Locates the base and the overrides. Each is undefined if it does not exist or cannot be determined.
package workflow.lib.layout

import data.lib.finding
import data.lib.paths
import data.workflow.lib.directories

default_base := ".cannbot/cannbot-skills/plugins-official/ops-direct-invoke"

base_only_keys := {"stages", "roles", "artifacts", "components", "workflow_skill"}

kind := directories.classify(".")

# The root's manifest, if it is a child's.
child_doc := doc if {
	kind == "declared"
	doc := workspace.read(directories.manifest_name)
	is_object(doc.value)
	"extends" in object.keys(doc.value)
}

child_errors contains finding.of_violation(child_doc, violation) if {
	some violation in schema.check("workflow.#Child", object.remove(child_doc.value, base_only_keys), [])
}

child_errors contains finding.at(child_doc, ["extends"], "extends must name another folder than this one") if {
	is_string(child_doc.value.extends)
	child_doc.value.extends != ""
	workspace.resolve(child_doc.value.extends).real == "."
}

# The base directory that a child's manifest names, which may not exist.
extends := paths.clean(child_doc.value.extends) if count(child_errors) == 0

base := extends if {
	paths.is_directory(extends)
} else := "." if {
	kind in {"declared", "base"}
	not child_doc
} else := default_base if {
	kind == "child"
	paths.is_directory(default_base)
} else := "." if {
	# A command that runs in a directory that is not yet a workflow.
	not kind
}

overrides := paths.clean(object.get(child_doc.value, "overrides", "agent")) if {
	is_string(object.get(child_doc.value, "overrides", "agent"))
} else := "agent" if {
	kind == "child"
}

base_path(path) := filepath.join(base, path)
