package testgen

// SHARDS_ROOT/state_shards/SLUG.json, which a sub-agent writes.
#StateShard: {
	last_round!: int
	files!: [string]: {
		test_path?:       string
		file_md5_at_gen?: string
		blockers?:        #Blockers
		functions!: [string]: {
			func_md5_at_gen?: string
			cases!: [...#Case & #CaseVocabulary]
			...
		}
		...
	}
	...
}

// The subset of #StateShard that the other rules need in order to read the shard.
#ReadableStateShard: {
	last_round!: int
	files!: [string]: {
		functions?: [string]: {cases!: [...#Case], ...}
		...
	}
	...
}

#Case: {
	id!:        string
	dimension!: string
	test_name!: string
	status!:    "pending" | "passed" | "failed" | "fixed_pending_rerun" | "source_bug" | "failed_persistent" | "skipped"
	...
}

#CaseVocabulary: {
	dimension!:        #Dimension
	failure_reason?:   null | "test_code_bug" | "source_code_bug" | "ambiguous" | "assertion_invalid"
	assertion_origin?: null | "blind" | "sighted"
	...
}

#Blockers: null | [...{
	kind!:   "dead_code" | "abstract" | "unreachable_branch"
	reason!: #Text
	lines?: [...int]
	branches?: [...#Branch]
	...
}]

// The source line and the target line. A negative target is a return from the function.
#Branch: [int, int]

// SHARDS_ROOT/bug_shards/SLUG.json
#BugShard: {
	bugs!: [...#Bug]
	...
}

#Bug: {
	file!:     #Text
	function!: #Text
	case_id!:  #Text
	reason!:   #Text
	...
}
