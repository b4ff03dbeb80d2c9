package mathmod

#ClaimRegistry: {
	frozen?: null | {[string]: string}
	claims!: [...#Claim]
	...
}

#Claim: {
	id!:       #Text
	question!: string
	type!:     "result" | "validation" | "sensitivity" | "table" | "figure" | "derivation" | "given"
	text!:     #Text
	// Required for result, validation, sensitivity, table and figure: the run that wrote the artifact.
	run_id?: _
	// Required with run_id: the file's path.
	artifact?: _
	// Required for result, validation and sensitivity, unless there is a pointer: B2, or Sheet1!B2.
	cell?: _
	// Replaces cell if the artifact is JSON: a JSON Pointer, such as /plan/0/cost.
	pointer?: _
	// Required with cell or pointer and for given, and optional for derivation: a number or a string.
	value?: _
	// Optional for sensitivity: the id of the assumption that was varied.
	assumption?: _
	// Optional for table: A2:B9, or Sheet1!A2:B9. The default is the whole file.
	range?: _
	// Required for derivation: a list of claim ids.
	from?: _
	// For a derivation with a value: CEL over the ids in from, such as (R2 - R1) / R1. A table is a list of rows.
	formula?: _
	// Required for given: an input's path, or an assumption's id.
	source?: _
	if type != _|_ {
		if type != "derivation" && type != "given" {
			run_id!:   #Text
			artifact!: #Text
		}
		if type == "result" || type == "validation" || type == "sensitivity" {
			if pointer == _|_ {
				cell!: =~"^(.*!)?\\$?[A-Za-z]{1,3}\\$?[1-9][0-9]{0,8}$" | error("must be a cell such as B2 or Sheet1!B2")
			}
			pointer?: =~"^(/([^~]|~[01])*)?$" | error("must be a JSON Pointer such as /plan/0/cost")
			value!:   #ClaimValue
		}
		if type == "sensitivity" {
			assumption?: null | string
		}
		if type == "table" {
			range?: null | string
		}
		if type == "derivation" {
			from!: [string, ...string] | error("must be a list of at least one claim id")
			value?:   null | #ClaimValue
			formula?: null | #Text
		}
		if type == "given" {
			source!: #Text
			value!:  #ClaimValue
		}
	}
	...
}

#ClaimValue: number | string

#ReviewMatrix: {
	paper_sha256!: string
	questions!: [string]: [string]: #ReviewCell
	...
}

// A PASS requires note, and a FAIL requires location, symptom, minimal_fix and severity.
#ReviewCell: {
	verdict!:     "PASS" | "FAIL"
	note?:        _
	location?:    _
	symptom?:     _
	minimal_fix?: _
	severity?:    null | #Severity
	stage?:       null | #Stage
	claims?: null | [...string]
	...
}

#Deferred: {
	items!: [...{
		id!:       #Text
		question!: #Text
		severity!: #Severity
		status!:   "open" | "closed"
		reason!:   #Text
		stage?:    null | #Stage
		...
	}]
	...
}
