package runbook

#Runbook: steps!: [...#Step]

#Step: {
	id!:    =~"^[a-z-]+$" | error("must be lower-case words joined by hyphens")
	owner!: string
	done?:  bool
}
