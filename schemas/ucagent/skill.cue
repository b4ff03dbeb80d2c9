package ucagent

// The front matter of a SKILL.md.
#Skill: {
	name!: =~"^[a-z0-9]+(-[a-z0-9]+)*$" |
			error("must be text of lower-case letters and digits, in parts joined by one hyphen")
	description!: #Text
	...
}
