package mathmod

#Route: {
	// Simple methods to compare with. They do not count as candidates.
	baselines?: [...{id!: #Text, ...}]
	// As many as the question's width allows.
	candidates!: [...{
		id!: #Text
		// A method of the routing table, or custom:NAME.
		method_id?: _
		// Why the method suits the question.
		fit?: _
		// Why the data suffice.
		data_support?: _
		// How its result will be checked.
		validation?: _
		// The expected time to implement and run it.
		cost?: _
		// How it could fail.
		risk?: _
		// What to use if it fails.
		fallback?: _
		// A list of ids from the packet's routing_evidence.
		routing_evidence_ids?: _
		// A list of the ids of the probes that support it.
		probe_evidence_ids?: _
		// Required for each candidate except the proposal.
		rejection_reason?: _
		...
	}]
	// The id of the chosen candidate. Omit it until any required probes are done.
	proposal?: _
	...
}

#Probes: {
	probes!: [...{
		// Unique across all questions.
		id!:       #Text
		question!: #Text
		// What was tested, what was observed, and what follows.
		finding!: #Text
		...
	}]
	...
}
