# METADATA
# description: >-
#   The base's manifest. Its parts are undefined unless it is valid, and so is the child's manifest if there is one.
package workflow.lib.model

import data.lib.finding
import data.workflow.lib.directories
import data.workflow.lib.layout
import data.workflow.lib.manifests

path := layout.base_path(directories.manifest_name)

doc := workspace.read(path) if directories.has_entry(path)

errors contains result if some result in layout.child_errors

errors contains result if {
	not doc.error
	some result in manifests.find_errors(doc)
}

# The first error in either manifest, as {path, line, column, message}.
first_error := min(layout.child_errors) if {
	count(layout.child_errors) > 0
} else := manifests.first_error(doc)

value := manifests.apply_defaults(doc.value) if count(errors) == 0

stages := value.stages

roles := value.roles

artifacts := value.artifacts

# The index of each stage, keyed by its id.
stage_index[stage.id] := i if some i, stage in stages

stage_by_id(id) := stages[stage_index[id]]

# The indexes of the stages that output each artifact.
producer_indexes[name] contains i if {
	some i, stage in stages
	some name in stage.outputs
	artifacts[name]
}

owners[name] := role if {
	some name, indexes in producer_indexes
	role := stages[min(indexes)].role
	roles[role]
}

has_operator_placeholder if contains(json.marshal([artifacts, [stage.checks | some stage in stages]]), "{operator}")

build_finding(pointer, message) := finding.at(doc, pointer, message)
