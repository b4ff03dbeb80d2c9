package ucagent

// One configuration file, before merging and variable substitution.
#ConfigFile: {
	include?: null | #Text | [...#Text] | error("must be a file name or a list of them")
	...
}

// Each item is a #Stage. Rules check the items individually, so that they can skip ignored stages.
#Stages: null | [...] | error("must be a list of stages")

#Stage: {
	name!:  #Text
	desc!:  _
	task!:  _
	stage?: #Stages
	checker?: [...#Checker]
	skill_list?: null | [...#Text]
	...
}

#Checker: {
	clss!: #Text
	args?: {...}
	extra_args?: {...}
	...
}

#PluginCopyPolicy: null | #copyActions

#CoreCopyPolicy: null | {
	#copyActions
	override!: [...#DocumentPath]
}

#copyActions: {
	default_action!: "retain" | "ignore"
	retain!: [...#DocumentPath]
	ignore!: [...#DocumentPath]
}

#DocumentPath: !~#"^[\s\p{Z}]|[\s\p{Z}]$|\\|(^|/)\.{0,2}(/|$)"# |
	error("must be a relative path with no empty, . or .. part, no backslash and no white space around it")

#SearchPaths: [...#Text]
