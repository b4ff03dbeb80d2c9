package mathmod.ask.closure

import data.mathmod.lib.invalidation

refusal := result if {
	result := invalidation.target_refusal
} else := invalidation.graph_refusal

answer := {"restart": invalidation.restart_closure([invalidation.requested_cause])}
