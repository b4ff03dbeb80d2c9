package mathmod

// Each section replaces the whole document of that name. An omitted section leaves its document unchanged.
#Anchor: {
	problem_card?:        #ProblemCard
	constraint_registry?: #ConstraintRegistry
	question_graph?:      #QuestionGraph
	problem_signature?:   #ProblemSignature
	ambiguity_registry?:  #AmbiguityRegistry
	assumption_ledger?:   #AssumptionLedger
	// Markdown that cites outside sources. Without any, its front matter has "degraded: true" and a "reason".
	external_anchor?: #Text
}

#ProblemCard: {
	// By question id, such as Q1.
	questions!: [string]: {
		// The question's own sentences, copied from the statement.
		statement!: #Text
		// What must be submitted: files, units and precision.
		output!: #Text
		// Ids in the constraint registry.
		constraints!: [...#Text]
		// Misreadings that would make the answer wrong.
		red_lines!: [...#Text]
		...
	}
	...
}

#DataCard: {
	// One entry for each data input. The action data-card writes them.
	files!: [...{
		path!:   string
		sha256!: string
		sheets!: [...{
			name!: string
			// The number of non-blank rows below the header.
			rows!: #Count
			// missing is the number of blank cells.
			columns!: [...{name!: string, missing!: #Count, unit?: null | string, ...}]
			...
		}]
		...
	}]
	...
}

#ConstraintRegistry: {
	constraints!: null | [...{
		id!: #Text
		// The questions that it applies to.
		questions!: [...string]
		// One mathematical statement of the constraint.
		definition!: #Text
		// How the solver enforces it.
		solve?: _
		// The result files that must satisfy it.
		artifacts?: null | [...#Text]
		// The ids of the rules in the result contract that check it.
		acceptance?: null | [...#Text]
		...
	}]
	...
}

#QuestionGraph: {
	questions!: [string]: {
		// The questions whose results this one needs.
		depends_on!: [...string]
		// Input paths, or names in an upstream question's produces.
		consumes!: [...#Text]
		// The names of its results.
		produces!: [...#Text]
		...
	}
	...
}

#AmbiguityRegistry: {
	ambiguities!: [...{
		id!: #Text
		questions!: [...string]
		// What the statement leaves open.
		issue!: #Text
		// An unresolved high ambiguity prevents the freezing of a route.
		risk!: "low" | "medium" | "high"
		// Each possible reading, by a short name.
		interpretations!: [string]: #Text
		// The name of the chosen interpretation, or null.
		selected?: _
		// The reasons for the choice.
		evidence?: null | [...#Text]
		// How the answer changes under another interpretation.
		consequence_if_wrong!: #Text
		...
	}]
	...
}

#AssumptionLedger: {
	assumptions!: [...{
		id!:   #Text
		text!: #Text
		type!: "given" | "simplifying" | "data" | "distribution" | "parameter"
		// Why the assumption is reasonable.
		evidence!: #Text
		// The questions that rely on it.
		questions!: [...string]
		// If true, a sensitivity claim must name this assumption.
		sensitivity_required!: bool
		...
	}]
	...
}
