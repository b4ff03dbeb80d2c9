package mathmod

#ResultContract: {
	// Every file under results.
	artifacts!: [...#ResultArtifact]
	// A submitted table needs rules on its existence, structure, hygiene and business limits.
	rules!: [...#ResultRule]
	...
}

// The gate validates each rule separately by its kind, so that an invalid rule does not disable the others.
#ContractOutline: {
	artifacts!: [...#ResultArtifact]
	rules!: [...{id!: #Text, artifact!: string, kind!: string, ...}]
	...
}

#ResultArtifact: {
	path!:     string
	question!: =~"^Q[1-9][0-9]*$" | error("must be a question, such as Q1")
	// The default is submission.
	role?: "submission" | "intermediate" | "figure"
	// The official template that the file fills in.
	template?: string
	// The default for its rules, as are header_rows and last_row.
	sheet?:       string
	header_rows?: #RowNumber
	last_row?:    #RowNumber
	...
}

#RowNumber: int & >=0 & <=1_000_000_000 | error("must be a whole number from 0")
#RuleBound: number & >=-1e308 & <=1e308 | error("must be a number")

// Each column is a name, a letter such as $B, or a span such as $B:$D.
#RuleColumns: [string, ...string]

#ResultRule: #ExistsRule | #ColumnsRule | #RowCountRule | #TemplateRule | #NumericRule | #CellsRule | #DecimalsRule |
	#RangeRule | #AllowedRule | #MonotonicRule | #SumRule | #ExprRule

// This is not a definition, because the JSON Schema of a definition is closed and would reject each kind's own fields.
let commonFields = {
	id!:          string
	artifact!:    string
	sheet?:       string
	header_rows?: #RowNumber
	last_row?:    #RowNumber
	tolerance?:   number & >=0 & <=1e308 | error("must be a number from 0")
	note?:        string
}

#ExistsRule: {commonFields, kind!: "exists"}

#ColumnsRule: {commonFields, kind!: "columns", names!: [string, ...string]}

#RowCountRule: {commonFields, kind!: "row_count", min?: #RuleBound, max?: #RuleBound}

#TemplateRule: {commonFields, kind!: "template", free?: [...string]}

#NumericRule: {commonFields, kind!: "numeric", columns!: #RuleColumns, allow_blank?: bool}

#CellsRule: {commonFields, kind!: "not_blank" | "integer" | "unique", columns!: #RuleColumns}

#DecimalsRule: {commonFields, kind!: "decimals", columns!: #RuleColumns, max!: #RowNumber}

#RangeRule: {commonFields, kind!: "range", columns!: #RuleColumns, min?: #RuleBound, max?: #RuleBound}

#AllowedRule: {commonFields, kind!: "allowed", columns!: #RuleColumns, values!: [string | number, ...string | number]}

#MonotonicRule: {commonFields, kind!: "monotonic", columns!: #RuleColumns, direction!: "up" | "down", strict?: bool}

#SumRule: {
	commonFields
	kind!:     "sum"
	columns!:  #RuleColumns
	min?:      #RuleBound
	max?:      #RuleBound
	group_by?: string
	per_row?:  bool
}

// cel is true for each row, or once for rows. with names other tables, for tables.NAME.
#ExprRule: {commonFields, kind!: "expr", cel!: string, with?: [string]: string}
