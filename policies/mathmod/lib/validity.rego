# METADATA
# description: The project's status and epochs, from state.json. A missing file or counter has its initial value.
package mathmod.lib.validity

import data.lib.effect
import data.mathmod.lib.documents
import data.mathmod.lib.draft_archive
import data.mathmod.lib.errors

initial := {
	"status": "INITIALIZED",
	"generation": 0,
	"validity_epoch": 0,
	"strategy_epochs": {},
	"compute_epochs": {},
	"release_ready": false,
}

# Undefined if the file is corrupt.
state := initial if {
	documents.is_missing("state")
} else := object.union_n([initial, documents.read_valid("state").value, {"release_ready": false}])

refusal := errors.refuse_corrupt_state(documents.load_error("state"))

strategy_epoch(question) := object.get(state.strategy_epochs, question, 0)

compute_epoch(question) := object.get(state.compute_epochs, question, 0)

withdraw_release_effects := array.concat(
	[effect.remove_path(documents.file_path("release_manifest"))],
	draft_archive.restore_effects,
)
