package testgen

// test/generated_unit/generate_process.json. Constraints that have their own rule are omitted here.
#Process: {
	files!: [string]: #Entry
	version?:          string
	generated_at?:     string
	managed_by?:       string
	baseline_ref?:     #Text
	baseline_md5?:     string
	shards_root?:      #Text
	max_iterations?:   #Count1
	circuit_reset_at?: #Time
	runs_suite?:       bool
	claim_dirs?: [...string]
	claim_limits?: {number?: #Count1, start_number?: #Count1, max_number?: #Count1}
	dropped?: [string]: {...}
	coverage_config?: {
		statement_threshold?:         number
		branch_threshold?:            number
		function_threshold?:          number
		mutation_threshold?:          number
		no_progress_rounds?:          #Count1
		per_function_max_iterations?: #Count1
		exclude_dirs?: [...string]
		...
	}
	...
}

#Entry: {
	file_md5!:  string
	test_path!: string
	status!:    string
	slug?:      =~"^[^/.][^/]*$" | error("must be a file name")
	functions?: [string]: {
		line_range!: #LineRange
		dimensions?: [...string]
		signature?:     string
		func_md5?:      string
		test_optional?: bool
		mocks_needed?: [...]
		...
	}
	unchanged_functions?: [string]: string
	claim_round?:             #Count0
	attempt_count?:           #Count0
	effective_attempt_count?: #Count0
	claimed_at?:              #Time
	last_attempt_at?:         #Time
	finished_at?:             #Time
	last_error_at?:           #Time
	last_error_category?:     null | string
	abandon_reason?:          null | string
	...
}

#Time: null | =~"^[0-9]{4}-[0-9]{2}-[0-9]{2}[Tt ][0-9]{2}:[0-9]{2}:[0-9]{2}" | error("must be an RFC 3339 time")

#Status: "pending" | "running" | "completed" | "unmet" | "abandoned"

#Result: {unmet_reasons!: [...], ...}

// SHARDS_ROOT/snapshot.json
#Snapshot: {
	files!: [string]: string
	process?: string
	ignore_rules?: {
		prefix!: string
		directories!: [string]: {patterns?: [...string], is_repository?: bool, ignore_case?: bool}
	}
	...
}
