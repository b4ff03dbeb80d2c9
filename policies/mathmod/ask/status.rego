package mathmod.ask.status

import data.mathmod.lib.release_manifest
import data.mathmod.lib.validity

refusal := validity.refusal

answer := {
	"status": _status,
	"release_ready": release_manifest.failed_rules == [],
	"generation": validity.state.generation,
	"validity_epoch": validity.state.validity_epoch,
	"problems": release_manifest.failed_rules,
}

_status := "RELEASE_READY" if {
	release_manifest.failed_rules == []
} else := validity.state.status
