package ucagent.manifest_test

_manifest_path := "p/ucagent-plugin.toml"

_valid_fields := {"schema_version": "1", "name": `"a.b_c-1"`, "entry": `"a.plugin:get"`, "python_path": `"src"`}

# Keys are written in sorted order: entry, name, python_path, schema_version.
_format_toml(values) := concat("\n", [line | some key, value in values; value != null; line := $"{key} = {value}"])

_build_project(changes) := {
	_manifest_path: _format_toml(object.union(_valid_fields, changes)),
	"p/pyproject.toml": "[project]\ndynamic = ['entry-points']",
	"p/src/a.py": "",
	"p/out": {"link": "../q"},
	"q/a.py": "",
}

_collect_findings(files) := [line | some line in testing.report(files); regex.match(`^(ucagent/manifest|core)/`, line)]

_is_only_finding(rule, changes, line) if {
	_collect_findings(_build_project(changes)) == [$"ucagent/manifest/{rule} {_manifest_path}:{line}"]
	testing.places($"ucagent/manifest/{rule}", _build_project(changes)) == [$"{_manifest_path}:{line}"]
	testing.places($"ucagent/manifest/{rule}", _build_project({})) == []
}

test_missing if {
	pyproject := {"p/pyproject.toml": `[project.entry-points."ucagent.plugins"]`}
	_collect_findings(pyproject) == ["ucagent/manifest/missing p/pyproject.toml:1"]
	testing.places("ucagent/manifest/missing", object.union(_build_project({}), pyproject)) == []
}

test_unknown_field if _is_only_finding("unknown-field", {"version": "{a = 1}"}, 5)

test_missing_field if _is_only_finding("missing-field", {"python_path": null}, 1)

test_schema_version if {
	every value in ["2", `"1"`, "1.0", "true"] {
		_is_only_finding("schema-version", {"schema_version": value}, 4)
	}
}

test_id_format if {
	every value in [`"a--b"`, `"A"`, `"a-"`, `""`, `"a\n"`, "7"] {
		_is_only_finding("id-format", {"name": value}, 2)
	}
}

test_entry_format if {
	every value in [`"a.plugin"`, `"a:b.c"`, `"1a:b"`, "[]"] {
		_is_only_finding("entry-format", {"entry": value}, 1)
	}
}

test_python_path if {
	every value in [`" "`, "[]", `["src", 1]`, "1", `"gone"`, `"src/a.py"`, `["gone", "../gone"]`] {
		_is_only_finding("python-path", {"python_path": value}, 3)
	}
	every value in [`"."`, `["src", "../q", "../../elsewhere", "/usr/lib"]`] {
		_collect_findings(_build_project({"python_path": value})) == []
	}
}

test_python_path_escape if {
	every value in [`"../q"`, `["../gone", "src"]`, `"/usr/lib"`, `"out"`] {
		_is_only_finding("python-path-escape", {"python_path": value}, 3)
	}
}

test_directory_case if {
	files := {"plugins/my_plugin/ucagent-plugin.toml": "", "plugins/RTL2Spec/ucagent-plugin.toml": ""}
	testing.places("ucagent/manifest/folder-case", files) == ["plugins/my_plugin/ucagent-plugin.toml:1"]
	testing.places("ucagent/manifest/folder-case", _build_project({})) == []
}

test_a_manifest_that_does_not_parse_is_one_finding if {
	_collect_findings({_manifest_path: "name = \"a\"\nname = \"b\""}) == [$"core/input/unreadable {_manifest_path}:2"]
}
