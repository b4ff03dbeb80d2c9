# METADATA
# description: The effects and the answer of an audit.
package mathmod.lib.audit_report

import data.mathmod.lib.auditor
import data.mathmod.lib.documents
import data.mathmod.lib.event_log
import data.mathmod.lib.records
import data.mathmod.lib.stages
import data.mathmod.lib.validity

summary := {"generation": auditor.progress.generation, "gates": auditor.statuses, "findings": auditor.all_findings}

answer := summary if {
	auditor.passed
} else := object.union(summary, {"error": "GATE_FAILED"})

# The effects of the current round, for an audit that does not create a release.
effects := [] if {
	auditor.runs
	input.round > 1
} else := array.concat(validity.withdraw_release_effects, [write_state(_interim_status)]) if {
	auditor.runs
} else := array.flatten([validity.withdraw_release_effects, writes, write_state(_final_status), _audit_events])

writes := array.concat([_write_receipt(stage) | some stage in stages.names], [_report_write])

version_fields := object.filter(auditor.progress, ["generation", "validity_epoch"])

write_state(status) := records.write_record(documents.file_path("state"), object.union(validity.state, {
	"status": status,
	"generation": max({validity.state.generation, version_fields.generation}),
}))

# If the process is killed during the audit, the status must not remain VALIDATED without a release manifest.
_interim_status := "AUDITED" if {
	validity.state.status == "VALIDATED"
} else := validity.state.status

# An invalidation that was raised during the audit keeps its status.
_final_status := "AUDITED" if {
	validity.state.validity_epoch == version_fields.validity_epoch
} else := _interim_status

_audit_events := [event_log.append_event("audit", {"generation": version_fields.generation}) | auditor.passed]

_write_receipt(stage) := records.write_record(stages.receipt_path(stage), object.union(version_fields, {
	"stage": stage,
	"status": auditor.statuses[stage],
	"findings": auditor.stage_findings(stage),
}))

_report_write := records.write_record(stages.report_path, object.union(version_fields, summary))
