package mathmod

#Project: {
	contest!: "CUMCM" | "MCM" | "ICM" | "CPGMCM" | "OTHER"
	year!:    int
	// The problem's letter, such as A.
	problem!: #Text
	// The number of questions in the statement.
	questions!: int & >=1 & <=20 | error("must be a whole number from 1 to 20")
	// Whether AI tools were used.
	ai_used?: null | bool
	// Names of people and schools that must not appear in the entry.
	identity_terms?: null | [...#Text]
	team_number?: null | #Text | int
	// The interpreter that runs the validator.
	python?: null | #Text
	// The phases that must be reviewed before a later one starts.
	review_after?: null | [...#Phase]
	...
}

#InputManifest: {
	inputs!: [...{
		path!:   string
		sha256!: string
		type!:   "statement" | "data" | "template" | "rules" | "other"
		// Where the file came from.
		source!: #Text
		...
	}]
	...
}
