package workflow.compat_test

import data.workflow.fixture_test as fx

# The base, with a previous manifest that differs from the current one by `replacements`.
_base_with_previous(replacements, migrations) := _add_previous_manifest(fx.base, fx.manifest, replacements, migrations)

_add_previous_manifest(files, path, replacements, migrations) := object.union(files, {
	path: $"{files[path]}previous: v1.yaml\nmigrations: {migrations}\n",
	"v1.yaml": strings.replace_n(replacements, files[path]),
	"doc/v2.md": "See [it](../skills/repo-build/SKILL.md).",
})

_ask_compat(files) := testing.ask("workflow.compat", {"against": "v1.yaml"}, files)

_renamed := {"repo-build:": "repo-make:"}

test_breaking_change if {
	fx.assert_findings("compat/breaking-change", _base_with_previous(_renamed, "[]"), [fx.manifest_line(24)])
}

test_each_kind_of_change if {
	answer := _ask_compat(_base_with_previous(
		{
			"flow: {kind: final}": "flow: {kind: virtual, inputs: [a]}",
			"[source, level], outputs: [violations]": "[level, source]",
			"  user:": "  qa: {}\n  user:",
			"path: src/": "path: src",
			"path: request.md": "path: ./request.md",
			"id: test,": "id: tests,",
			"inputs: [request]": "inputs: [request, code]",
			"inputs: [code, tests]": "inputs: [code]",
		},
		"[]",
	))
	answer.error == "breaking-change"
	answer.added == ["stages.test"]
	[item.change | some item in answer.breaking] == [
		"artifacts.code", "components.flow", "components.repo-style.inputs", "components.repo-style.outputs",
		"roles.qa", "stages.1.10.inputs", "stages.tests",
	]
}

test_a_complete_migration if {
	files := _base_with_previous(_renamed, "[{change: components.repo-make, guide: doc/v2.md, notice: Mailed.}]")
	fx.report_lines(files) == []
	_ask_compat(files) == {
		"ok": true,
		"breaking": [{"change": "components.repo-make", "migrated": true}],
		"added": ["components.repo-build"],
	}
}

test_migration_incomplete if {
	every rest in ["", ", guide: doc/, notice: Mailed.", `, guide: doc/v2.md, notice: " "`] {
		files := _base_with_previous(_renamed, $"[\{change: components.repo-make{rest}}]")
		fx.assert_findings("compat/migration-incomplete", files, [fx.manifest_line(25)])
		testing.alone("workflow/compat/breaking-change", files) == []
		_ask_compat(files).error == "breaking-change"
	}
}

test_bad_previous if {
	every files in [fx.base, fx.put_file(fx.base, "v1.yaml", "{"), fx.put_file(fx.base, "v1.yaml", "schema: 1")] {
		_ask_compat(files).error == "bad-previous"
	}
}
