package ucagent.dist_test

import data.ucagent.lib.fixture_test as fixture

_wheel := "dist/ucagent_demo-1.0.0-py3-none-any.whl"

_sdist := "dist/ucagent-demo-1.0.tar.gz"

_metadata := "ucagent_demo-1.0.dist-info/METADATA"

_entry_points := "ucagent_demo-1.0.dist-info/entry_points.txt"

_sources := fixture.build_plugin(`assets=["data"], python_requirements=["a_b"]`, {
	"src/demo/data/.a.ini": "",
	"src/demo/data/b.py": "",
	"src/demo/data/b.pyc": "",
})

_wheel_members := {
	"demo/plugin.py": "",
	"demo/data/.a.ini": "",
	"demo/data/b.py": "",
	_metadata: "Version: 1.0.0\r\nRequires-Dist: A.b (>=1)\r\n\r\nVersion: 2\r\n",
	_entry_points: "[console_scripts]\nother = a:b\n\n[ucagent.plugins]\ndemo = demo.plugin:get\n",
}

_build_project(wheel, sources) := object.union(_sources, _build_archives(wheel, sources))

_build_archives(wheel, sources) := {
	_wheel: {"members": wheel},
	_sdist: {"members": {concat("/", ["top", name]): "" | some name, _ in sources}},
}

_add_wheel_members(changes) := _build_project(object.union(_wheel_members, changes), _sources)

_remove_wheel_member(name) := _build_project(object.remove(_wheel_members, [name]), _sources)

_collect_findings(files) := [result |
	some result in testing.report(files)
	regex.match(`^(core|ucagent/dist)/`, result)
]

_is_only_finding(rule, files, path) if {
	testing.places($"ucagent/dist/{rule}", files) == [$"{path}:1"]
	count(_collect_findings(files)) == 1
}

test_valid_archives if {
	every rule in ["not-built", "wheel-entry-point", "wheel-content", "wheel-metadata", "wheel-stale", "sdist-content"] {
		testing.places($"ucagent/dist/{rule}", _add_wheel_members({})) == []
	}
}

test_not_built if {
	_is_only_finding("not-built", object.remove(_add_wheel_members({}), [_sdist]), "ucagent-plugin.toml")
	others := {"dist/ucagent_demo-0.9-py3-none-any.whl": "", "dist/other-1.0.tar.gz": "", "dist/notes.whl": ""}
	_is_only_finding("not-built", object.union(_sources, others), "ucagent-plugin.toml")
}

test_dynamic_version_comes_from_the_provider if {
	dynamic := replace(fixture.pyproject, `version = "1.0"`, `dynamic = ["version"]`)
	_collect_findings(object.union(_add_wheel_members({}), {"pyproject.toml": dynamic})) == []
}

test_wheel_entry_point if {
	_is_only_finding("wheel-entry-point", _remove_wheel_member(_entry_points), _wheel)
	_is_only_finding(
		"wheel-entry-point",
		_add_wheel_members({_entry_points: "[ucagent.plugins]\nold = a:b\n[other]\ndemo = a:b"}),
		_wheel,
	)
}

test_wheel_content if {
	every name in ["demo/plugin.py", "demo/data/.a.ini", "demo/data/b.py"] {
		testing.messages("ucagent/dist/wheel-content", _remove_wheel_member(name)) == [$"the wheel lacks {name}"]
	}
	_is_only_finding("wheel-content", _remove_wheel_member("demo/plugin.py"), _wheel)
}

test_wheel_metadata if {
	_is_only_finding("wheel-metadata", _remove_wheel_member(_metadata), _wheel)
	_is_only_finding("wheel-metadata", _add_wheel_members({_metadata: "Version: 1.1\nRequires-Dist: a-b"}), _wheel)
	_is_only_finding(
		"wheel-metadata",
		_add_wheel_members({_metadata: "Version: 1\nRequires-Dist: a-b; extra == 'x'"}),
		_wheel,
	)
}

test_wheel_stale if {
	_is_only_finding("wheel-stale", _add_wheel_members({"demo/gone.py": ""}), _wheel)
	_is_only_finding("wheel-stale", _add_wheel_members({"demo/data/b.pyc": ""}), _wheel)
	_collect_findings(_add_wheel_members({"other/a.py": ""})) == []
}

test_sdist_content if {
	every name in [
		"ucagent-plugin.toml",
		"pyproject.toml",
		"tests/test_demo.py",
		fixture.provider_path,
		"src/demo/data/b.py",
	] {
		_is_only_finding("sdist-content", _build_project(_wheel_members, object.remove(_sources, [name])), _sdist)
	}
}

test_a_damaged_archive_is_one_finding if {
	every path in [_wheel, _sdist] {
		files := object.union(_add_wheel_members({}), {path: "damaged"})
		_collect_findings(files) == [$"core/input/unreadable {path}:1"]
	}
}

test_the_limits_can_be_set if {
	files := object.union(
		_add_wheel_members({}),
		{".evaluate.yaml": "limits: {archive_members: 2, archive_bytes: 100000}"},
	)
	_collect_findings(files) == [$"core/input/too-large {_sdist}:1", $"core/input/too-large {_wheel}:1"]
}

test_symlinked_resource_matches_either_path if {
	sources := fixture.build_plugin(`assets=["alias"]`, {"src/demo/alias": {"link": "docs"}, "src/demo/docs/a.md": ""})
	built := _build_archives(object.union(_wheel_members, {"demo/alias/a.md": ""}), sources)
	testing.places("ucagent/dist/wheel-content", object.union(sources, built)) == []
	testing.places(
		"ucagent/dist/wheel-content",
		object.union(sources, _build_archives(_wheel_members, sources)),
	) == [$"{_wheel}:1"]
}
