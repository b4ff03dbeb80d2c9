package ucagent.discovery_test

import data.ucagent.lib.fixture_test as fixture
import data.ucagent.lib.projects_test as projects

test_search_paths_type if {
	rule := "ucagent/discovery/search-paths-type"
	testing.places(rule, fixture.build_config("plugin:\n  search_paths: /opt\n")) == fixture.format_locations([2])
	testing.places(rule, fixture.build_config("plugin:\n  search_paths:\n")) == fixture.format_locations([2])
	testing.places(rule, _add_search_paths(["/opt", " "], {})) == fixture.format_locations([4])
	testing.places(rule, _add_search_paths(["/opt"], {})) == []
	testing.places(rule, fixture.build_config("plugin:\n  search_paths: '{FOLDERS}'\n")) == []
}

test_search_path_missing if {
	rule := "ucagent/discovery/search-path-missing"
	testing.places(rule, _add_search_paths(["{WORKSPACE}", "{WORKSPACE}/gone"], {})) == fixture.format_locations([4])
	testing.places(rule, _add_search_paths(["{WORKSPACE}/file"], {"file": ""})) == fixture.format_locations([3])
	unexamined := ["/gone", "gone", "~/gone", "{WORKSPACE}/{OTHER}", "{WORKSPACE}/{DUT}", "{WORKSPACE}/../gone"]
	testing.places(rule, _add_search_paths(unexamined, {})) == []
	testing.places(rule, {"other.yaml": "plugin:\n  search_paths: ['{WORKSPACE}/gone']\n"}) == []
}

test_search_path_relative if {
	rule := "ucagent/discovery/search-path-relative"
	testing.places(rule, _add_search_paths(["/opt", "plugins"], {})) == fixture.format_locations([4])
	testing.places(rule, _add_search_paths(["/opt", "~/plugins", "{WORKSPACE}", "{OTHER}/plugins", ""], {})) == []
}

test_ambiguous if {
	rule := "ucagent/discovery/ambiguous"
	twins := object.union(projects.build_manifest("a/One", "twin"), projects.build_manifest("b/Two", "twin"))
	testing.places(
		rule,
		_add_search_paths(["{WORKSPACE}/a", "{WORKSPACE}/b/Two"], twins),
	) == fixture.format_locations([4])
	testing.places(rule, _add_search_paths(["{WORKSPACE}/a", "{WORKSPACE}/a/One"], twins)) == []
	testing.places(
		rule,
		_add_search_paths(["{WORKSPACE}/a"], object.union(twins, {"a/Two": {"link": "../b/Two"}})),
	) == []
}

test_duplicate_id if {
	rule := "ucagent/discovery/duplicate-id"
	one := projects.build_manifest("One", "twin")
	testing.places(rule, object.union(one, projects.build_manifest("Two", "twin"))) == [
		"One/ucagent-plugin.toml:2",
		"Two/ucagent-plugin.toml:2",
	]
	testing.places(rule, object.union(one, projects.build_manifest("Two", "other"))) == []
}

# The search paths start on line 3.
_add_search_paths(paths, files) := object.union(files, fixture.build_config(concat("", array.concat(
	["plugin:\n  search_paths:\n"],
	[sprintf("  - %q\n", [path]) | some path in paths],
))))
