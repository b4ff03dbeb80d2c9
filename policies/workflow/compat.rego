package workflow.compat

import data.lib.paths
import data.workflow.lib.changes
import data.workflow.lib.layout
import data.workflow.lib.manifests
import data.workflow.lib.model

# METADATA
# title: A breaking change has a migration
# description: >-
#   Since `previous`, a virtual component, role, stage or artifact was removed or changed in a way that breaks a child
#   or a saved run, and `migrations` has no entry for it.
# custom:
#   strength: MUST
#   source: workflow-constraints
#   fix: Undo the change, or add it to migrations with a guide and a notice.
findings["breaking-change"] contains model.build_finding(change.pointer, message) if {
	some change in changes.breaking_changes(_previous_manifest)
	not change.change in _migrated_changes
	message := $"{change.change} breaks adopters: {change.description}"
}

# METADATA
# title: A migration has a guide and a notice
# description: Its `guide` is missing or is not a file, or its `notice` is missing or blank.
# custom:
#   strength: MUST
#   source: workflow-constraints
#   fix: Write the guide, and state in the notice how adopters were informed.
findings["migration-incomplete"] contains model.build_finding(pointer, message) if {
	some i, migration in model.value.migrations
	problems := changes.migration_problems(migration)
	pointer := ["migrations", i, min(object.keys(problems))]
	details := concat(", and ", [problem | some problem in problems])
	message := $"the migration for {migration.change} is incomplete: {details}"
}

# The manifest gate reports the errors of an invalid previous manifest.
_previous_manifest := manifests.apply_defaults(doc.value) if {
	path := layout.base_path(model.value.previous)
	paths.is_file(path)
	doc := workspace.read_with(path, {"format": "yaml"})
	not manifests.first_error(doc)
}

_migrated_changes contains migration.change if some migration in model.value.migrations
