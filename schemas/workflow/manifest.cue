package workflow

#Text: =~"\\S" | error("must be text that is not blank")

#Path: =~"\\S" & !~#"^/|^[A-Za-z]:|\\|\x00|(^|/)\.\.(/|$)"# | error(#"must be a relative path, with "/" and without "..""#)

#Names: [...#Text]

// cannbot-workflow.yaml in a base
#Manifest: {
	schema!:         1
	name!:           #Text
	workflow_skill?: #Text
	components?: [string]: {
		kind!:    "virtual" | "final"
		domain?:  string
		inputs?:  #Names
		outputs?: #Names
	}
	roles!: [string]: {
		write?: [..."code" | "test" | "doc"]
		exts?: [...#Extension]
		external?: bool
	}
	artifacts!: [string]: {
		path!:   #Path
		given?:  bool
		shared?: bool
	}
	stages!: [#Stage, ...#Stage]
	previous?: #Path
	migrations?: [...{
		change!: #Text
		guide?:  #Path
		notice?: string
	}]
	foreign_terms?: #Names
}

#Extension: =~#"^\."# | error(#"must be an extension with its dot, such as ".md""#)

#Stage: {
	id!:         #Text
	role!:       #Text
	inputs?:     #Names
	outputs?:    #Names
	skills?:     #Names
	accepts?:    #Names
	back_to?:    #Names
	max_rounds?: int
	loop?:       string
	criteria?:   string
	min_score?:  number
	score_range?: [number, number]
	checks?: [...#Check]
}

// A program or a gate. The pack requires exactly one of argv and gate.
#Check: {
	argv?: [#Text, ...string]
	timeout_seconds?: #Count
	score?:           bool
	files?: [...#Path]
	gate?: #Gate
	paths?: [#Path, ...#Path]
}

#Gate: =~"^[^/]+/[^/]+$" | error("must be a gate's id, such as skills/name")

// cannbot-workflow.yaml in a repository that uses a base
#Child: {
	schema!:    1
	extends!:   #Path
	overrides?: #Path
}
