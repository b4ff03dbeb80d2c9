package core.strength

# From the weakest to the strongest.
order := ["MAY", "HEURISTIC", "SHOULD", "IMPLEMENTATION_CONSTRAINT", "TECHNICAL_CONSTRAINT", "MUST"]

# The maximum strength of a rule whose source has each authority.
caps := {
	"A": "MUST",
	"B": "MUST",
	"C": "TECHNICAL_CONSTRAINT",
	"D": "IMPLEMENTATION_CONSTRAINT",
	"E": "SHOULD",
	"F": "SHOULD",
}

levels := {
	"MAY": "note",
	"HEURISTIC": "note",
	"SHOULD": "warning",
	"IMPLEMENTATION_CONSTRAINT": "error",
	"TECHNICAL_CONSTRAINT": "error",
	"MUST": "error",
}

# The weaker of the `claimed` strength and the maximum for `authority`.
capped(claimed, authority) := [strength |
	some strength in order
	strength in {claimed, caps[authority]}
][0]

rating := {"strength": strength, "level": levels[strength]} if {
	strength := capped(input.strength, input.authority)
}
