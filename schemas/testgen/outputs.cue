package testgen

// The fields of SHARDS_ROOT/claim_batch/TIME.json that prepare-shard reads.
#Batch: {files!: [...{source_path!: string, ...}], ...}

// The fields of test/generated_unit/test_run_state.json that report reads.
#MergedState: {files!: [string]: {functions?: [string]: {cases!: [...#Case], ...}, ...}, ...}
