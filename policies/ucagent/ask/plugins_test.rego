package ucagent.ask.plugins_test

import data.ucagent.lib.fixture_test as fixture
import data.ucagent.lib.projects_test as projects

_files := object.union_n([
	fixture.build_config("plugin: {search_paths: [local, local/A]}\nstage[9]: needs the workflow\n"),
	projects.build_manifest("local/A", "alpha"),
	projects.build_manifest("local/B", "beta"),
	projects.build_manifest("local/deep/C", "gamma"),
	{
		"local/Linked": {"link": "deep/C"},
		"site/b-1.dist-info/METADATA": "Metadata-Version: 2.1\r\nName: ucagent-beta\r\n",
		"site/b-1.dist-info/entry_points.txt": concat("\r\n", [
			"[console_scripts]", "tool = b:main",
			"[ucagent.plugins]", "# old = b:old", "beta = b:get", "wheel=b:other",
		]),
	},
])

test_lists_each_source_once if {
	testing.ask("ucagent.plugins", {"site": ["site", "./site"]}, _files) == {
		"ok": true,
		"errors": [],
		"available": ["alpha", "beta", "wheel"],
		"ambiguous": ["beta"],
		"plugins": {
			"alpha": [{"kind": "local", "manifest": "local/A/ucagent-plugin.toml", "entry": "provider:plugin"}],
			"beta": [
				{"kind": "installed", "distribution": "ucagent-beta", "entry": "b:get"},
				{"kind": "local", "manifest": "local/B/ucagent-plugin.toml", "entry": "provider:plugin"},
			],
			"wheel": [{"kind": "installed", "distribution": "ucagent-beta", "entry": "b:other"}],
		},
	}
}

test_selects_in_flag_order if {
	answer := testing.ask("ucagent.plugins", {"plugin": ["local/deep/C/ucagent-plugin.toml", "alpha"]}, _files)
	answer.selected == [{"name": "gamma", "kind": "local"}, {"name": "alpha", "kind": "local"}]
	answer.ok
}

test_selection_errors if {
	_collect_errors("beta") == [{
		"code": "ambiguous",
		"message": "the plugin beta has several sources: the distribution ucagent-beta, local/B/ucagent-plugin.toml",
	}]
	_collect_errors("gamma") == [{
		"code": "plugin-not-found",
		"message": "there is no plugin gamma; available: alpha, beta, wheel",
	}]
	_collect_errors("local/deep")[0].code == "plugin-not-found"
	_collect_errors("wheel")[0].code == "installed-only"
	_collect_errors(["alpha", "local/A"])[0].code == "selected-twice"
}

test_bad_search_paths if {
	_collect_error_codes("[gone]", {}) == ["search-path-missing"]
	_collect_error_codes("['~/plugins']", {}) == ["search-path-missing"]
	_collect_error_codes("local", {}) == ["search-paths-type"]
	_collect_error_codes("[p]", projects.build_manifest("p", "Not An ID")) == ["id-format"]
	_collect_error_codes("[p]", {"p/ucagent-plugin.toml": "name = "}) == ["unreadable"]
}

test_tilde_expands_to_the_home_flag if {
	files := object.union(
		fixture.build_config("plugin: {search_paths: ['~/p']}"),
		projects.build_manifest("home/p", "mine"),
	)
	testing.ask("ucagent.plugins", {"home": "home"}, files).available == ["mine"]
}

_collect_errors(selectors) := testing.ask("ucagent.plugins", {"site": "site", "plugin": selectors}, _files).errors

_collect_error_codes(paths, files) := projects.collect_error_codes(testing.ask("ucagent.plugins", {}, object.union(
	files,
	fixture.build_config($"plugin:\n  search_paths: {paths}\n"),
)))
