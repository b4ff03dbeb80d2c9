package mathmod

// .mathmod/problem_signature.yaml. Each question is a #Signature, and is checked on its own.
#SignatureFile: {
	defaults?: null | #Signature
	questions!: {...}
	...
}

// The same file, for the gate that validates the signature values in a separate rule.
#SignatureOutline: {
	defaults?: null | {...}
	questions!: [string]: {...}
	...
}

// The complete schema of the same file.
#ProblemSignature: {
	// The values for every question that does not set its own.
	defaults?: null | #Signature
	questions!: [string]: #Signature
	...
}

#Signature: {
	// What the question asks for.
	objective?: "optimize" | "forecast" | "regress" | "classify" | "cluster" | "rank" | "infer" | "simulate" |
		"calibrate" | "unknown"
	// The type of the decision variables.
	decision_type?: "none" | "continuous" | "integer" | "mixed" | "permutation" | "policy" | "unknown"
	// How time enters the model.
	time_structure?: "static" | "series" | "stages" | "continuous" | "events" | "unknown"
	// The main source of uncertainty.
	uncertainty?: "none" | "noise" | "stochastic" | "scenario" | "subjective" | "unknown"
	// The form of the relations between the variables.
	relation_structure?: "linear" | "nonlinear" | "network" | "geometric" | "ode" | "pde" | "agents" | "indicators" |
		"empirical" | "unknown"
	// The amount of data provided.
	data_volume?: "none" | "tiny" | "small" | "medium" | "large" | "unknown"
	// Further properties that favour some methods.
	traits?: [...#Trait]
	// Determines the number of candidates and probes. An omitted risk counts as high.
	risk?: {
		ambiguity?:         #Risk
		consequence?:       #Risk
		model_uncertainty?: #Risk
	}
	note?: _
}

#Risk: "low" | "medium" | "high" | "unknown"

#Trait: "adversarial" | "black_box" | "censored" | "compositional" | "correlated" | "equilibrium" | "exogenous" |
	"few_variables" | "grouped" | "input_output" | "interpretable" | "monotone" | "multi_objective" | "populations" |
	"queues" | "seasonal" | "shared_resources" | "spatial" | "state_transitions" | "unstructured"
