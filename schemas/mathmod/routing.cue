package mathmod

// The schema of library/mathmod/method-routing.yaml, and of the file that --routing names.
#Routing: {
	methods!: [string]: {
		family!:   #Text
		positive?: #Entries
		negative?: #Entries
		hints?:    #Entries
		...
	}
	...
}

#Entries: null | [...{
	id!:     #Text
	when!:   #Text
	weight!: >0 | error("must be a number above 0")
	...
}]
