package ucagent.packaging_test

import data.ucagent.lib.fixture_test as fixture

_nested_file := "src/demo/data/sub/b.md"

_dot_file := "src/demo/data/.c.ini"

_base_pyproject := split(fixture.pyproject, "[tool.")[0]

_full_manifest_in := "include ucagent-plugin.toml\ngraft src\ngraft tests"

_build_project(settings, manifest_in) := fixture.build_plugin(`assets=["data"]`, {
	"pyproject.toml": concat("", [_base_pyproject, "[tool.setuptools]\n", settings]),
	"MANIFEST.in": manifest_in,
	"src/demo/data/a.md": "",
	"src/demo/data/code.py": "",
	"src/demo/data/__pycache__/code.pyc": "",
	_nested_file: "",
	_dot_file: "",
})

_collect_reported_files(rule, files) := {trim_suffix(location, ":1") |
	some location in testing.places($"ucagent/packaging/{rule}", files)
}

_find_unshipped(settings) := _collect_reported_files(
	"resource-not-shipped",
	_build_project($"include-package-data = false\n{settings}", _full_manifest_in),
)

_find_unselected(manifest_in) := _collect_reported_files("sdist-resources", _build_project("", manifest_in))

test_package_data if {
	_find_unshipped(`package-data.demo = ["data/*"]`) == {_nested_file, _dot_file}
	_find_unshipped(`package-data.demo = ["data/**/*"]`) == {_dot_file}
	_find_unshipped(`package-data."demo.data" = ["**/*", ".*"]`) == set()
}

test_star_is_every_package if {
	star := `package-data."*" = ["*.md", ".*"]`
	_find_unshipped(star) == set()
	_find_unshipped($"{star}\npackages.find.exclude = ['*.sub']") == {_nested_file}
	_find_unshipped($"{star}\npackages = ['demo', 'demo.data']") == {_nested_file}
	count(_find_unshipped($"{star}\npackages.find.namespaces = false")) == 3
}

test_malformed_package_data_matches_nothing if {
	count(_find_unshipped(`package-data = [["data/*"]]`)) == 3
	count(_find_unshipped(`package-data.demo = [1, "", "/a", "[!]"]`)) == 3
}

_find_excluded(settings) := _collect_reported_files("resource-not-shipped", _build_project(settings, _full_manifest_in))

test_exclusion_applies_only_to_its_package if {
	_find_excluded(`exclude-package-data.demo = ["data/sub/*"]`) == set()
	_find_excluded(`exclude-package-data."demo.data.sub" = ["*"]`) == {_nested_file}
	_find_excluded("exclude-package-data.demo = ['data/sub/*']\npackages = ['demo']") == {_nested_file}
}

test_exclusion_matches_subdirectories_and_dot_files if {
	_find_excluded("exclude-package-data.demo = ['*b.md', '*.ini']\npackages = ['demo']") == {_nested_file, _dot_file}
}

test_package_dir_locates_a_package if {
	moved := "packages = ['demo', 'other']\npackage-dir = {'' = 'src', other = './src/demo/data/sub/'}"
	_find_unshipped($"{moved}\npackage-data = \{demo = ['data/*', 'data/.*'], other = ['*']}") == set()
	count(_find_unshipped("package-dir.'' = 'lib'\npackage-data.demo = ['**/*']")) == 3
}

test_shipped_through_manifest_in if {
	files := _build_project(`package-data.demo = ["**/*"]`, _full_manifest_in)
	_collect_reported_files("resource-not-shipped", files) == set()
	_collect_reported_files("package-data", files) == {_dot_file}
	_collect_reported_files(
		"package-data",
		_build_project(`package-data.demo = ["**/*", "**/.*"]`, _full_manifest_in),
	) == set()
}

test_other_builds_are_not_checked if {
	every extra in [
		{"setup.py": ""},
		{"setup.cfg": ""},
		{"pyproject.toml": $"{_base_pyproject}[build-system]\nbuild-backend = 'hatchling.build'"},
		{"pyproject.toml": $"{_base_pyproject}[build-system]\nrequires = ['setuptools_scm[toml]>=8']"},
	] {
		every result in testing.report(object.union(_build_project("", ""), extra)) {
			not startswith(result, "ucagent/packaging/")
		}
	}
}

test_manifest_in_commands_apply_in_order if {
	_find_unselected("graft src/\nprune src/demo/data/sub") == {_nested_file}
	_find_unselected("prune src\nglobal-include *.md *.ini") == set()
	with_exclusions := "recursive-include src *\nglobal-exclude *.ini\nrecursive-exclude src/*/data b.*"
	_find_unselected(with_exclusions) == {_nested_file, _dot_file}
	_find_unselected("include src/*/data/* *.md\nexclude src/demo/data/.c.ini") == {_nested_file, _dot_file}
}

test_manifest_in_comments_and_continued_lines if {
	_find_unselected("\ufeffrecursive-include src \\\r\n# why\r\n  *.md # *.ini\r\n\r\nunknown\r\ngraft") == {_dot_file}
}

test_sdist_manifest if {
	_collect_reported_files("sdist-manifest", _build_project("", "include *.toml")) == set()
	_collect_reported_files("sdist-manifest", _build_project("", "graft .\nexclude *.toml")) == {"MANIFEST.in"}
	_collect_reported_files("sdist-manifest", object.remove(_build_project("", ""), ["ucagent-plugin.toml"])) == set()
}

test_missing_manifest_in_is_one_finding if {
	files := object.remove(_build_project(`package-data.demo = ["**/*", "**/.*"]`, ""), ["MANIFEST.in"])
	result := [line | some line in testing.report(files); startswith(line, "ucagent/packaging/")]
	result == ["ucagent/packaging/sdist-manifest ucagent-plugin.toml:1"]
}

test_sdist_tests if {
	more := {"tests/unit/conftest.py": "", "tests/unit/test_b.py": "", "tests/data.txt": ""}
	_collect_reported_files("sdist-tests", object.union(_build_project("", "include tests/*"), more)) == {"MANIFEST.in"}
	_collect_reported_files(
		"sdist-tests",
		object.union(_build_project("", "recursive-include tests *.py"), more),
	) == set()
}
