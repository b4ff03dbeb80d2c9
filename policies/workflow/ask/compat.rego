package workflow.ask.compat

import data.workflow.lib.changes
import data.workflow.lib.checks
import data.workflow.lib.manifests
import data.workflow.lib.model
import data.workflow.lib.refusals

refusal := result if {
	result := checks.refusal
} else := refusals.build_from_finding("bad-previous", error) if {
	error := manifests.first_error(_previous_doc)
} else := object.union(answer, refusals.build("breaking-change", message)) if {
	unmigrated := [item.change | some item in answer.breaking; not item.migrated]
	unmigrated != []
	message := $"no complete migration covers {concat(", ", unmigrated)}"
}

answer := {"ok": true, "breaking": _breaking_changes, "added": changes.added_names(_previous_manifest)}

_previous_doc := workspace.read_with(input.flags.against, {"format": "yaml"})

_previous_manifest := manifests.apply_defaults(_previous_doc.value)

_breaking_changes := [{"change": id, "migrated": id in _migrated_changes} |
	some id in {item.change | some item in changes.breaking_changes(_previous_manifest)}
]

_migrated_changes contains migration.change if {
	some migration in model.value.migrations
	changes.migration_problems(migration) == {}
}
