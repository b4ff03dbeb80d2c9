# METADATA
# description: >-
#   Updates the process file. `entry_changes` maps a source to the fields to replace in its entry. Merges are
#   shallow, so no part of an old `result` survives.
package testgen.lib.process_update

import data.lib.objects
import data.testgen.lib.owned_effect
import data.testgen.lib.run

# The effect that saves the process file with `entry_changes` and the top-level `fields` replaced.
build_effect(entry_changes, fields) := owned_effect.write_json(run.path, updated_state) if {
	overrides := objects.merge_shallow(fields, {"files": apply_to_entries(entry_changes)})
	updated_state := objects.merge_shallow(run.state, overrides)
}

# All entries, with `entry_changes` applied.
apply_to_entries(entry_changes) := objects.merge_shallow(run.entries, {source: updated_entry |
	some source, fields in entry_changes
	updated_entry := objects.merge_shallow(run.entries[source], fields)
})
