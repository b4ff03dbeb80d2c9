package mathmod

#RunID: =~"^[A-Za-z0-9_-]+$" | error("must be letters, digits, _ and - only")

#RunSeconds: int & >=1 & <=31536000 | error("must be a whole number of seconds, from 1 to a year")

#RunQuestion: =~"^Q[1-9][0-9]*$" | error("must be a question, such as Q1")

#RunSpec: {
	// A later run with the same id replaces this one.
	run_id!: #RunID
	// The questions that the run computes.
	questions!: [#RunQuestion, ...#RunQuestion]
	// The command, run without a shell. It must run a file in src.
	argv!: [string, ...string]
	// Every file that the run reads, except those in src.
	inputs!: [...string]
	// Every file that the run writes. Each is an artifact of the result contract.
	outputs!: [...string]
	// The working directory. The default is the project directory.
	cwd?: null | string
	// The default is 3600.
	timeout_seconds?: null | #RunSeconds
	...
}

// Only commands write the documents below.

#RunManifest: {
	runs!: [...{run_id!: #RunID, status!: "success" | "failed", receipt_sha256!: string, ...}]
	...
}

#RunReceipt: {
	run_id!: string
	nonce!:  #Text
	questions!: [...string]
	argv!: [string, ...string]
	cwd!:             string
	timeout_seconds!: #RunSeconds
	started_at!:      string
	finished_at!:     string
	exit_code!:       int
	environment!: {...}
	inputs!: [string]:  string
	code!: [string]:    string
	outputs!: [string]: string
	source_tree_hash!: string
	compute_epochs?: [string]: #Count
	...
}
