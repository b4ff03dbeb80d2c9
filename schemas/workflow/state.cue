package workflow

#Count: int & >=1 | error("must be a whole number from 1")

#Decision: {
	at!:     string
	by?:     string
	reason?: string
}

// .cannbot/state.json or .cannbot/OPERATOR/state.json. Constraints that have their own rule are omitted here.
#State: {
	operator!:      #Text
	current_stage!: #Text
	completed_stages!: [...string]
	blocked?: null | {...}
	rounds?: [string]:       #Count
	extra_rounds?: [string]: #Count
	deliverables?: [string]: #Text
	actors?: [string]:       string
	digests?: [string]:      string
	scores?: [string]:       number
	// The digests of each stage's outputs when it was last sent back
	rejected?: [string]: [string]: string
	// The outcome of each completed stage's checks
	checks?: [string]: {...}
	// The digests of each stage's checks when the run started
	check_digests?: [string]: {
		definition!: string
		files!: [string]: null | string
	}
	forced?: [string]: #Decision
	closed?:  #Decision
	aborted?: #Decision
	// Orders the runs of a workspace by their last change
	sequence?:   #Count
	updated_at?: string
	history?: [...{
		at?:     null | string
		action?: null | string
		stage?:  null | string
		by?:     null | string
		reason?: null | string
		to?:     null | string
		reasons?: [...string]
		...
	}]
	...
}
