package testgen

// test/generated_unit/test_cases.json. Rules check only the entries that are in scope.
#Baseline: {
	files!: [string]: #Source
	coverage_config?: null | #CoverageConfig
	...
}

// The top level of #Baseline, without the entries.
#BaselineOutline: {
	files!: {...}
	coverage_config?: null | #CoverageConfig
	...
}

#Source: {
	file_md5!:  string
	test_path!: string
	functions!: [string]: {
		line_range!: #LineRange
		dimensions!: [...#Dimension]
		signature?:     string
		func_md5?:      string
		test_optional?: bool
		mocks_needed?: [...]
		...
	}
	// The md5 of each function that a closed run has tested, and that functions omits.
	unchanged_functions?: [string]: string
	...
}

// The def line and the function's last line, inclusive.
#LineRange: [#Count1, #Count1]

#Dimension: "functional" | "boundary" | "exception" | "data_integrity" | "performance" | "security"

#CoverageConfig: {
	statement_threshold?:         #Threshold
	branch_threshold?:            #Threshold
	function_threshold?:          #Threshold
	mutation_threshold?:          #Threshold
	no_progress_rounds?:          #Count1
	per_function_max_iterations?: #Count1
	exclude_dirs?: [...string]
	...
}

#Threshold: number & >=0 & <=100 | error("must be a number from 0 to 100")
#Count0:    int & >=0 | error("must be a whole number from 0")
#Count1:    int & >=1 | error("must be a whole number from 1")
#Text:      =~"\\S" | error("must be text that is not blank")
