package mathmod

// "put" fills in the hashes that are omitted.
#Acceptance: {
	producer_id!:      #Text
	validator_id!:     #Text
	registry_sha256!:  string
	contract_sha256!:  string
	validator_path!:   string
	validator_sha256!: string
	...
}

// The JSON object that a validator prints to standard output.
#ValidatorReply: {
	nonce!: string
	checks!: [...{constraint_id!: string, artifact_path!: string, ...}]
	...
}

// Only "finalize" writes it.
#ReleaseManifest: {
	generation!:     #Count
	validity_epoch!: #Count
	created_at!:     #Text
	support_zip!:    string
	gates!: {...}
	files!: [string]: string
	...
}
