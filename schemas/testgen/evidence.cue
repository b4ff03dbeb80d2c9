package testgen

// SHARDS_ROOT/run_results/SLUG.json, after a run that executed its tests.
#RunResult: {
	return_code!:  int
	generated_at!: string
	tests!: [...]
	coverage!: {...}
	...
}

// A run result after a failure that prevented the tests from running.
#FailedRunResult: {return_code!: int, ...}

// The coverage counts of one source in a run result.
#Counts: {
	covered_statements!: #Count0
	total_statements!:   #Count0
	covered_branches!:   #Count0
	total_branches!:     #Count0
	...
}

// SHARDS_ROOT/raw/SLUG/run.json
#RunRecord: {
	started_at!: string
	md5!: [string]: null | string
	scope_sources?: [...string]
	repo_root?: string
	baseline?:  string
	partial?:   bool
	// Why mutation testing wrote no report.
	mutation_error?: string
	...
}

// SHARDS_ROOT/raw/SLUG/mutation.json
#MutationReport: files!: [string]: {
	error?: string
	mutants!: [...{
		function!: string
		line!:     #Count1
		kind!:     string
		diff!:     string
		outcome!:  "killed" | "timeout" | "survived" | "crashed" | "untested"
	}]
}

// One file's entry in coverage.py's JSON report.
#FileCoverage: {
	executed_lines!: [...int]
	missing_lines!: [...int]
	executed_branches?: [...#Branch]
	missing_branches?: [...#Branch]
	// What each failed test executed that no passed test did.
	failed_tests?: [...{classes!: [...string], name!: string, lines!: [...int], branches!: [...#Branch]}]
	summary!: {
		covered_lines!:    #Count0
		num_statements!:   #Count0
		missing_lines!:    #Count0
		covered_branches?: #Count0
		num_branches?:     #Count0
		missing_branches?: #Count0
		...
	}
	...
}
