package mathmod

#ContestRules: {
	sources!: [...{
		id!:        #Text
		authority!: "A" | "B" | "C" | "D" | "E" | "F"
		year?:      null | int
		verified?:  null | bool
		path?:      null | string
		locator?:   _
		licence?:   _
		...
	}]
	rules!: [...#ContestRule]
	...
}

#ContestRule: {
	check!: "paper-bytes" | "support-bytes" | "page-a4" | "margin-mm" | "abstract-first" | "no-cover-pages" | "no-toc" |
		"body-pages" | "total-pages" | "font-pt" | "team-header" | "anonymous" | "references" | "appendix" |
			"ai-declared-unused" | "ai-details" | "ai-statement" | "ai-report"
	value?:    null | number
	strength!: "MUST" | "TECHNICAL_CONSTRAINT" | "IMPLEMENTATION_CONSTRAINT" | "SHOULD" | "HEURISTIC" | "MAY"
	source!:   #Text
	quote?:    null | string
	if check != _|_ if check =~ "^(paper-bytes|support-bytes|margin-mm|body-pages|total-pages|font-pt)$" {
		value!: number & >=0 | error("must be a number from 0")
	}
	...
}
