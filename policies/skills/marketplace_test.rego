package skills.marketplace_test

_manifest_path := ".claude-plugin/marketplace.json"

_build_marketplace(fields) := {
	_manifest_path: json.marshal(object.union({"name": "m", "owner": {"name": "o"}}, fields)),
	"plugins/a/x": "",
}

_build_plugin_entries(sources) := [{"name": $"p{i}", "source": source} | some i, source in sources]

test_manifest if {
	rule := "skills/marketplace/manifest"
	plugins := [{"name": "a", "source": "."}, {"name": "a"}, 1]
	testing.messages(rule, _build_marketplace({"name": " ", "owner": {"name": null}, "plugins": plugins})) == [
		`name must be text that is not blank, not " "`,
		"owner.name must be text that is not blank, not null",
		"plugins[1].source is missing",
		`an earlier entry is also named "a"`,
		"plugins[2] must be a mapping, not 1",
	]
	plugins_mapping := _build_marketplace({"plugins": {"a": {"source": "x"}}})
	testing.messages(rule, plugins_mapping) == ["plugins must be a list, not a mapping"]
	testing.places(rule, _build_marketplace({"plugins": _build_plugin_entries([".", {"repo": "a/b"}])})) == []
}

test_source if {
	rule := "skills/marketplace/source"
	invalid_plugins := _build_plugin_entries(["/a", "./../a", "plugins/a", "./plugins/a/x"])
	testing.messages(rule, _build_marketplace({"plugins": invalid_plugins})) == [
		`the source "/a" is outside the marketplace`,
		`the source "./../a" is outside the marketplace`,
		`the source "plugins/a" does not start with "./"`,
		`the source "./plugins/a/x" is not a folder`,
	]
	valid_plugins := _build_plugin_entries([".", "./", "./plugins/a", {"repo": "a/b"}])
	testing.places(rule, _build_marketplace({"plugins": valid_plugins})) == []
}

test_a_source_can_be_relative_to_plugin_root if {
	files := _build_marketplace({
		"metadata": {"pluginRoot": "./plugins"},
		"plugins": _build_plugin_entries(["a", "./plugins/a", "b"]),
	})
	testing.messages("skills/marketplace/source", files) == [`the source "b" is not a folder`]
}
