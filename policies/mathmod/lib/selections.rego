# METADATA
# description: A selection is a frozen choice of candidate, with the hashes of everything that it depends on.
package mathmod.lib.selections

import data.mathmod.lib.documents
import data.mathmod.lib.planning
import data.mathmod.lib.routes
import data.mathmod.lib.validity
import data.mathmod.lib.values

stored_selection(question) := selection if {
	selection := routes.read_valid(question).value.selection
	is_object(selection)
}

selected_method(question) := stored_selection(question).method_id

probes := [probe | some probe in documents.read_valid("probes").value.probes]

# The selection for `candidate` as computed from the current files, without source_task and source_attempt.
build_selection(question, route, candidate) := {
	"candidate_id": candidate.id,
	"method_id": routes.method_id(candidate),
	"strategy_epoch": validity.strategy_epoch(question),
	"routing_evidence_ids": object.get(candidate, "routing_evidence_ids", []),
	"probe_evidence_ids": cited,
	"route_hash": routes.route_hash(route),
	"signature_hash": values.hash_value(object.get(planning.signatures, question, null)),
	"probes_hash": values.hash_value([probe | some [_, probe] in by_id]),
} if {
	cited := object.get(candidate, "probe_evidence_ids", [])
	by_id := sort({[entry.id, entry] | some entry in probes; entry.id in cited})
}

hash_fields := ["route_hash", "signature_hash", "probes_hash"]
