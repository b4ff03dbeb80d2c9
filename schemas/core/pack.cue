package core

#Name: =~"^[a-z][a-z0-9]*(-[a-z0-9]+)*$" | error("must be lower-case words joined by hyphens")
#Text: =~"\\S" | error("must be text that is not blank")

// policies/PACK/pack.yaml
#Pack: {
	description!: #Text
	extends?:     #Name
	markers?: [...#Marker]
	skip?: [...#Text]
	reserves?: [...#Text]
	gates?: [...#Gate]
	rooted?:  bool
	state?:   =~"^[^/]*[^/.][^/]*$" | error("must be the name of one folder")
	scratch?: #Text
	documents?: [#Name]: {description!: #Text, definition!: =~"^#", example!: #Text}
	decisions?: [#Name]: #Command
	actions?: [#Name]:   #Command
	tools?: [=~"^[a-z][a-z0-9_]*$" & !~"^(check|explain|schema)$"]: {description?: #Text, commands!: [#Name, ...#Name]}
}

#Marker: {
	glob!:    #Text
	subject?: "folder" | "file"
	contains?: [...#Text]
	line_starts?: [...#Text]
	dangling?: bool
	outside?:  bool
}

#Gate: {
	name!:        #Name & !~"^(ask|do|facts|guard|lib|shared|stop|subjects)$"
	description?: #Text
	needs?: [...#Name]
	kinds?: [...#Text]
	each?: #Text
	shares?: [...#Name]
}

#Command: {
	description!: #Text
	subjects?:    bool
	needs_user?:  bool
	unreadable?:  "data"
	one_of?: [...#Name]
	any_of?: [...#Name]
	flags?: [#Name & !~"^(dry-run|help|now|policy|root)$"]: #Flag
}

#Flag: {
	type!:        "text" | "integer" | "number" | "boolean" | "enum" | "content" | "path" | "pair"
	description!: #Text
	required?:    bool
	repeatable?:  bool
	needs_user?:  bool
	default?:     string | number | bool
	minimum?:     int
	maximum?:     int
	if type != _|_ if type == "enum" {
		values!: [#Text, ...#Text]
	}
	if type != _|_ if type == "text" {
		form?: {pattern!: #Text, words!: #Text}
	}
	if type != _|_ if type == "path" {
		writable?: bool
	}
	if type != _|_ if type == "pair" {
		reserved?: [...#Text]
	}
}

// library/PACK/sources.yaml
#Sources: [#Name]: {
	authority!: "A" | "B" | "C" | "D" | "E" | "F"
	title!:     #Text
	url?:       #Text
}
