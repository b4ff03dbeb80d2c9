package ucagent

#Text: =~"\\S" | error("must be text that is not blank")

#ID: =~"^[a-z0-9]+([._-][a-z0-9]+)*$" |
	error("must be lower-case letters and digits, in parts joined by one -, _ or .")

// ucagent-plugin.toml
#Manifest: {
	schema_version!: 1 | error("must be the integer 1")
	name!:           #ID
	entry!:          =~"^[A-Za-z_][A-Za-z0-9_.]*:[A-Za-z_][A-Za-z0-9_]*$" | error("must be module.path:attribute")
	python_path!: #Text | [#Text, ...#Text] | error("must be a folder's path, or a list of at least one")
}
