package testgen

// SHARDS_ROOT/raw/.suite/suite.json. failures omits the tests that also fail in their own file's run.
#SuiteRecord: {
	md5!: [string]: null | string
	error!: null | string
	failures!: [...{test!: string, ...}]
	...
}
