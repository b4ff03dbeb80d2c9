package ucagent.workflow_test

import data.ucagent.lib.fixture_test as fixture

_collect_messages(rule, content) := testing.messages($"ucagent/workflow/{rule}", fixture.build_config(content))

_format_stage(fields) := $"stage:\n- name: a\n  desc: d\n  task: []\n  {fields}"

test_stage_shape if {
	_collect_messages("stage-shape", "stage: {name: a}") == ["stage must be a list of stages, not a mapping"]
	_collect_messages("stage-shape", "stage: [build]") == [`stage[0] must be a mapping, not "build"`]
	_collect_messages("stage-shape", _format_stage("checker:\n  stage: a\n  skill_list: ['']")) == [
		"stage[0].checker must be a list, not null",
		`stage[0].stage must be a list of stages, not "a"`,
		`stage[0].skill_list[0] must be text that is not blank, not ""`,
	]
	every content in ["stage:", "stage: []", "stage: '{STAGES}'", _format_stage("skill_list:\n  stage:\n  other: 1")] {
		_collect_messages("stage-shape", content) == []
	}
}

test_stage_name if {
	content := _format_stage("stage:\n  - {desc: d, task: [], skip: true}\n  - {name: 7, desc: d, task: []}")
	testing.places("ucagent/workflow/stage-name", fixture.build_config(content)) == fixture.format_locations([6, 7])
	_collect_messages("stage-name", fixture.stages) == []
}

test_stage_field if {
	_collect_messages("stage-field", "stage: [{name: a}]") == ["stage[0].desc is missing", "stage[0].task is missing"]
	_collect_messages("stage-field", "stage: [{name: a, desc: ~, task: t}]") == []
}

test_checker_shape if {
	_collect_messages(
		"checker-shape",
		_format_stage("checker:\n  - A\n  - {name: b}\n  - {clss: C, args: ~, extra_args: []}"),
	) == [
		`stage[0].checker[0] must be a mapping, not "A"`,
		"stage[0].checker[1].clss is missing",
		"stage[0].checker[2].args must be a mapping, not null",
		"stage[0].checker[2].extra_args must be a mapping, not an empty list",
	]
	_collect_messages("checker-shape", _format_stage("checker: [{clss: A, args: {stage: [{}], checker: ~}}]")) == []
}

test_an_ignored_stage_is_dropped_with_its_subtree if {
	testing.report(fixture.build_config("stage:\n- ignore: not $(WANTED: false)\n  stage: [{checker: a}]")) == []
	count(_collect_messages("stage-name", "stage:\n- ignore: -yes\n  stage: [{}]")) == 2
}

test_a_finding_is_in_the_file_that_wrote_the_value if {
	files := {fixture.config_path: "include: a.yaml\nstage[0].name: ''", "a.yaml": concat("", [fixture.stages, "- {}"])}
	testing.places("ucagent/workflow/stage-name", files) == [$"{fixture.config_path}:2", "a.yaml:4"]
}

test_substituted_variable_keeps_its_type if {
	content := concat("\n", ["template_overwrite: {NAME: 7}", "stage: [{name: '{NAME}'}, {name: 'a{NAME}'}]"])
	_collect_messages("stage-name", content) == ["stage[0].name must be text that is not blank, not 7"]
}

test_non_list_checkers_are_not_resolved if {
	report := testing.report(fixture.build_config(_format_stage("checker: {a: {clss: Absent}}")))
	report == [$"ucagent/workflow/stage-shape {fixture.config_path}:5"]
}

_find_foreign_checkers(checkers) := testing.places("ucagent/workflow/checker-foreign", fixture.build_plugin(
	$`checkers={checkers}, workflows=[PluginWorkflow("main", "flow.yaml")]`,
	{
		fixture.workflow_path: _format_stage("checker: [{clss: Own}]"),
		"pyproject.toml": replace(fixture.pyproject, "version", "dependencies = ['ucagent-other']\nversion"),
	},
))

test_unknown_checkers_suppress_checker_foreign if {
	_find_foreign_checkers("[]") == [$"{fixture.workflow_path}:5"]
	_find_foreign_checkers("discover()") == []
}
