package ucagent.pyproject_test

import data.ucagent.lib.fixture_test as fixture

# Returns the locations of the rule id in a project that has entry_points from line 5.
_collect_locations(id, entry_points, parts) := testing.places($"ucagent/pyproject/{id}", fixture.build_plugin("", {
	"pyproject.toml": replace(fixture.pyproject, `demo = "demo.plugin:get"`, entry_points),
	"src/demo/parts.py": parts,
}))

test_missing if {
	project := fixture.build_plugin("", {})
	testing.places("ucagent/pyproject/missing", project) == []
	testing.places("ucagent/pyproject/missing", object.remove(project, ["pyproject.toml"])) == ["ucagent-plugin.toml:1"]
}

test_entry_point_missing if {
	_collect_locations("entry-point-missing", "", "") == ["pyproject.toml:4"]
	dynamic := fixture.build_plugin("", {"pyproject.toml": "[project]\nname = 'a'\ndynamic = ['entry-points']\n"})
	testing.places("ucagent/pyproject/entry-point-missing", dynamic) == []
}

test_entry_point_name if {
	_collect_locations("entry-point-name", "a = 'a:b'\nother = 'demo.plugin:get'", "") == ["pyproject.toml:6"]
	_collect_locations(
		"entry-point-name",
		"demo = 'demo.plugin:get'\nold = 'demo.plugin : get'",
		"",
	) == ["pyproject.toml:6"]
	_collect_locations("entry-point-name", "demo = 'demo.plugin:get'\nsecond = 'demo.parts:get'", "") == []
}

test_entry_point_unresolved if {
	every target in ["demo.gone:get", "demo.parts:gone", "demo.plugin"] {
		_collect_locations("entry-point-unresolved", $"demo = '{target}'", "") == ["pyproject.toml:5"]
	}
	_collect_locations("entry-point-unresolved", "demo = 'demo.parts:other'", "def other(): return 1\n") == []
}

test_entry_point_target if {
	_collect_locations(
		"entry-point-target",
		"demo = 'demo.parts:other'",
		"def other(): return 1\n",
	) == ["pyproject.toml:5"]
	_collect_locations("entry-point-target", "demo = 'demo.parts:other'", "from .plugin import get as other\n") == []
}
