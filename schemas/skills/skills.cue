package skills

#NonBlankString: =~"\\S" | error("must be text that is not blank")

// A skill's front matter, with its numbers and booleans parsed as strings.
#FrontMatter: {
	name?:          #NullableString
	description?:   #NullableString
	compatibility?: #NullableString
	metadata?: {...} | null | =~"^\\s*$" | [] | error("must be a mapping")
	...
}

#NullableString: string | null | error("must be text")

// .claude-plugin/plugin.json
#Plugin: {
	name!: =~"^[^\\s\\p{Z}]+$" | error("must be text with no white space")
	author?: {...}
	keywords?: [...]
	...
}

// .claude-plugin/marketplace.json
#Marketplace: {
	name!: #NonBlankString
	owner!: {name!: #NonBlankString, ...}
	plugins!: [...{name!: #NonBlankString, source!: string | {...}, ...}]
	...
}

// A plugin's hooks/hooks.json, or .claude/settings.json
#HookFile: {
	hooks!: [string]: [...{hooks!: [...#Handler], ...}]
	...
}

#Handler: {
	type!: #NonBlankString
	if type != _|_ {
		if type == "command" {command!: #NonBlankString}
		if type == "http" {url!: #NonBlankString}
		if type == "prompt" || type == "agent" {prompt!: #NonBlankString}
		if type == "mcp_tool" {server!: #NonBlankString, tool!: #NonBlankString}
	}
	...
}
