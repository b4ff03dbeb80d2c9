package skills.plugin_test

_manifest_path := "p/.claude-plugin/plugin.json"

_build_plugin(fields) := {
	_manifest_path: json.marshal(object.union({"name": "p"}, fields)),
	"p/agents/a.md": "",
	"q/b.md": "",
}

test_manifest if {
	testing.messages("skills/plugin/manifest", {_manifest_path: `{"name": "a b", "author": "me", "keywords": null}`}) == [
		`name must be text with no white space, not "a b"`,
		`author must be a mapping, not "me"`,
		"keywords must be a list, not null",
	]
	every content in ["[]", "null", "{}", `{"name": ""}`] {
		testing.report({_manifest_path: content}) == [$"skills/plugin/manifest {_manifest_path}:1"]
	}
	testing.places("skills/plugin/manifest", _build_plugin({"author": {}, "keywords": [], "other": 1})) == []
}

test_component_path if {
	fields := {"agents": ["agents/a.md", "./../q/b.md", "./gone.md"], "commands": ".", "mcpServers": "mcp.json"}
	testing.messages("skills/plugin/component-path", _build_plugin(fields)) == [
		`the agents path "agents/a.md" does not start with "./"`,
		`the agents path "./../q/b.md" leaves the plugin`,
		`the agents path "./gone.md" does not exist`,
		`the commands path "." does not start with "./"`,
		`the mcpServers path "mcp.json" does not start with "./"`,
	]
	testing.places("skills/plugin/component-path", _build_plugin({
		"agents": ["./agents/", {"inline": "a"}],
		"skills": ".",
		"hooks": {"Stop": "a"},
		"lspServers": "./built.json",
		"mcpServers": "https://example.com/a.mcpb",
	})) == []
}

test_duplicate_hooks if {
	standard_hooks := _build_plugin({"hooks": ["./hooks/hooks.json"]})
	testing.places("skills/plugin/duplicate-hooks", standard_hooks) == [$"{_manifest_path}:1"]
	testing.places("skills/plugin/duplicate-hooks", _build_plugin({"hooks": "./hooks/more.json"})) == []
}
