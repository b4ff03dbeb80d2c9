package ucagent.workflow_references_test

import data.ucagent.lib.fixture_test as fixture

# Formats one stage, with fields on line 2.
_format_stage(fields) := concat("", ["stage:\n- {name: a, desc: d, ", fields, "}\n"])

_format_checker_stage(class) := _format_stage(concat("", ["checker: [{clss: '", class, "'}]"]))

_stage_location := [$"{fixture.workflow_path}:2"]

_collect_locations(id, arguments, content, files) := testing.places(
	$"ucagent/workflow/{id}",
	fixture.build_workflow(arguments, content, files),
)

_checker_files := {"src/demo/parts.py": "from ucagent.checkers import Checker\nclass Mine(Checker): pass\n"}

_build_with_checkers(checkers) := fixture.build_plugin(
	$`checkers={checkers}, workflows=[PluginWorkflow("main", "flow.yaml")]`,
	object.union(_checker_files, {fixture.workflow_path: _format_checker_stage("Mine")}),
)

test_checker_unknown if {
	testing.places("ucagent/workflow/checker-unknown", _build_with_checkers("[]")) == _stage_location
	testing.places("ucagent/workflow/checker-unknown", _build_with_checkers("[Mine]")) == []
	testing.places("ucagent/workflow/checker-unknown", _build_with_checkers("find()")) == []
	_collect_locations("checker-unknown", "", _format_checker_stage("NopChecker"), {}) == []
}

test_a_context_factory_makes_variables_unknown if {
	content := concat("", [_format_checker_stage("{KIND}"), "template_overwrite: {KIND: Gone}\n"])
	_collect_locations("checker-unknown", "", content, {}) == _stage_location
	_collect_locations(
		"checker-unknown",
		"template_context_factory=make",
		content,
		{"src/demo/parts.py": "def make(): ...\n"},
	) == []
}

test_checker_foreign if {
	pyproject := replace(fixture.pyproject, "version =", "dependencies = ['UCAgent_base']\nversion =")
	dependent := {"pyproject.toml": pyproject}
	_collect_locations("checker-foreign", "", _format_checker_stage("Theirs"), dependent) == _stage_location
	_collect_locations("checker-unknown", "", _format_checker_stage("Theirs"), dependent) == []
	testing.places(
		"ucagent/workflow/checker-foreign",
		fixture.build_config(_format_checker_stage("Theirs")),
	) == fixture.format_locations([2])
	testing.places("ucagent/workflow/checker-foreign", fixture.build_config(_format_checker_stage("Recorder"))) == []
}

test_checker_path if {
	_collect_locations("checker-path", "", _format_checker_stage("demo.parts.Gone"), _checker_files) == _stage_location
	_collect_locations("checker-path", "", _format_checker_stage("demo.gone.Mine"), _checker_files) == _stage_location
	_collect_locations("checker-path", "", _format_checker_stage("demo.parts.Mine"), _checker_files) == []
	_collect_locations("checker-path", "", _format_checker_stage("elsewhere.Theirs"), _checker_files) == []
}

_check_reference(name, settings) := _collect_locations(
	"reference-missing", `guide_doc_paths=["docs"]`,
	concat("", [_format_stage($"reference_files: ['{name}']"), settings]),
	{"src/demo/docs/own.md": "a"},
)

test_reference_missing if {
	_check_reference("{GUIDE_DOC}/gone.md", "") == _stage_location
	_check_reference(
		"Guide_Doc/dut_mock.md",
		"guide_doc: {core_copy_policy: {default_action: ignore}}\n",
	) == _stage_location
	_check_reference("Guide_Doc/dut_mock.md", "guide_doc: {core_copy_policy: {default_action: other}}\n") == []
	every name in ["Guide_Doc/own.md", "./Guide_Doc/dut_mock.md", "Guide_Doc/*.txt", "Guide_Doc/{LATER}", "out/a.md"] {
		_check_reference(name, "") == []
	}
}

_line_map_checker := "checker: [{clss: a.FileLineMapChecker, args: {func_check_file: '{OUT}/f.md'}}]"

_check_line_map(id, fields) := _collect_locations(
	id, "",
	_format_stage($"{_line_map_checker}, {fields}"),
	{},
)

test_line_map_reference if {
	_check_line_map("line-map-reference", "reference_files: '{OUT}/f.md'") == _stage_location
	_check_line_map("line-map-reference", "reference_files: [Guide_Doc/dut_line_func_map.md]") == _stage_location
	_check_line_map("line-map-reference", "reference_files: ['{GUIDE_DOC}/*.md', 'output/**/f.md']") == []
}

test_line_map_hint if {
	_check_line_map("line-map-hint", "task: [Map each line]") == _stage_location
	_check_line_map("line-map-hint", "task: [{Ranges: [Write 7-7]}]") == []
}

test_skill_unknown if {
	skill := {"src/demo/skills/deep/one/SKILL.md": "---\nname: one\ndescription: d\n---\n"}
	_collect_locations(
		"skill-unknown",
		`skill_paths=["skills"]`,
		_format_stage("skill_list: [ext/demo/one]"),
		skill,
	) == _stage_location
	_collect_locations(
		"skill-unknown",
		`skill_paths=["skills"]`,
		_format_stage("skill_list: [ext/demo/deep/one, ext/b/c]"),
		skill,
	) == []
	_collect_locations("skill-unknown", "skill_paths=find()", _format_stage("skill_list: [ext/demo/one]"), skill) == []
}

test_backend_shell if {
	_collect_locations("backend-shell", "", "a: b\nbackend: {key_name: codex}\n", {}) == _stage_location
	_collect_locations("backend-shell", "", "backend: {key_name: codex, codex: {sandbox: 'on'}}\n", {}) == []
	_collect_locations("backend-shell", "", "backend: {key_name: langchain}\n", {}) == []
}

test_include_missing if {
	testing.places(
		"ucagent/config/include-missing",
		fixture.build_workflow("", "a: b\ninclude: gone.yaml\n", {}),
	) == _stage_location
	testing.places("ucagent/config/include-missing", fixture.build_config("include: gone.yaml\n")) == []
}
