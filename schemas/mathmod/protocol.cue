package mathmod

#Handoff: {
	// What was done.
	summary!: #Text
	// Required for a probe task.
	probe_ids?: null | [...string]
	// Required for a compute task.
	run_ids?: null | [...string]
	// Restarts the question at S1 or S2, instead of completing the task.
	reopen?: null | {stage!: "S1" | "S2", reason!: #Text, ...}
	...
}

#ReviewFindings: {
	findings!: [...#ReviewFinding]
	...
}

#ReviewFinding: {
	id!:       #Text
	question!: #Text
	// The stage of the root cause.
	stage!: #Stage
	// P0: a wrong answer. P1: an unsupported conclusion. P2: presentation.
	severity!: #Severity
	// A file, section or cell.
	location!: #Text
	// What is wrong.
	symptom!: #Text
	// The smallest change that repairs it.
	minimal_fix!: #Text
	...
}

// Only commands write the documents below.

#State: {
	status?:         "INITIALIZED" | "AUDITED" | "VALIDATED" | "INVALIDATED"
	generation?:     #Count
	validity_epoch?: #Count
	strategy_epochs?: [string]: #Count
	compute_epochs?: [string]:  #Count
	...
}

#Plan: {
	planning_inputs?: null | {...}
	questions?: [string]: {
		risk_band?: #Band
		strategy_width?: {min!: #Count, max!: #Count, ...}
		min_probes?: #Count
		...
	}
	tasks!: [...{task_id!: string, depends_on!: [...string], risk_band?: #Band, ...}]
	...
}

#Band: "low" | "medium" | "high"

#ExecutionState: {
	applied_epoch?: #Count
	tasks!: [string]: #TaskRow
	...
}

#TaskRow: {
	status!:           "PENDING" | "READY" | "RUNNING" | "DONE" | "FAILED" | "BLOCKED"
	attempts?:         #Count
	worker_id?:        null | string
	lease_id?:         null | string
	lease_expires_at?: null | string
	...
}

#RestartPlan: {
	invalidation_id!: string
	questions!: [string]: {restart_stage!: #Stage, ...}
	...
}

#Reviews: {
	reviews!: [...{
		id!:     #Text
		phase!:  #Phase
		status!: "OPEN" | "BOUND" | "INGESTED" | "CLOSED"
		basis!:  string
		findings!: [...{id!: #Text, question!: #Text, stage!: #Stage, severity!: #Severity, status!: string, ...}]
		...
	}]
	...
}

#WorkRequests: {
	requests!: [...{id!: #Text, question!: #Text, from_stage!: #Stage, reason!: #Text, status!: "open" | "consumed", ...}]
	...
}
