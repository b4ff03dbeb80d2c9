package ucagent.config_test

import data.ucagent.lib.fixture_test as fixture

_collect_locations(rule, files) := testing.places($"ucagent/config/{rule}", files)

test_not_a_mapping if {
	testing.report(fixture.build_config("- 1")) == [$"ucagent/config/not-a-mapping {fixture.config_path}:1"]
	_collect_locations("not-a-mapping", {fixture.config_path: "include: b.yaml", "b.yaml": "\ntext"}) == ["b.yaml:2"]
	_collect_locations("not-a-mapping", fixture.build_config("# empty")) == []
}

test_include_format if {
	every value in ["{a: b}", "7", "[' ']", "[[a]]"] {
		files := fixture.build_config($"\ninclude: {value}")
		testing.report(files) == [$"ucagent/config/include-format {fixture.config_path}:2"]
	}
	_collect_locations("include-format", fixture.build_config("include: [1]")) == fixture.format_locations([1])
	_collect_locations("include-format", fixture.build_config("include:\na: {include: 1}")) == []
}

test_include_cycle if {
	loop := {fixture.config_path: "include: a.yaml", "a.yaml": "include:\n- .ucagent/setting.yaml"}
	_collect_locations("include-cycle", loop) == ["a.yaml:2"]
	_collect_locations(
		"include-cycle",
		{fixture.config_path: "include: [a.yaml, b.yaml]", "a.yaml": "include: b.yaml", "b.yaml": ""},
	) == []
}

test_include_is_resolved_against_the_including_file_first if {
	files := {fixture.config_path: "include: a.yaml", ".ucagent/a.yaml": "x: [1]", "a.yaml": "y: [1]"}
	_collect_locations("list-item", files) == [".ucagent/a.yaml:1"]
}

test_an_include_that_does_not_parse_is_one_finding if {
	files := {fixture.config_path: "include: a.yaml\nx: [1]", "a.yaml": "\na: b: c"}
	testing.report(files) == ["core/input/unreadable a.yaml:2"]
}

test_edit_syntax if {
	edits := "stage[x]: a\nstage[0:2].name: a\nstage[0].desc: a@b\nstage[1].desc: '@base64:!'\nstage[0]..a: b\na]: b"
	_collect_locations("edit-syntax", fixture.append_to_stages(edits)) == fixture.format_locations([4, 5, 6, 7, 8, 9])
	_collect_locations(
		"edit-syntax",
		fixture.append_to_stages("stage[0].desc: a@@b\nstage[-1:].desc: '@base64:aGk='\nmail: a@b"),
	) == []
}

test_edit_target if {
	edits := "stage[2]: a\nstage[0].x.y: a\nstage[0].name[0]: a\nstage[1:2]: '@delete'\nstage[-3].a: b"
	_collect_locations("edit-target", fixture.append_to_stages(edits)) == fixture.format_locations([4, 5, 6, 7, 8])
	_collect_locations("edit-target", fixture.append_to_stages("write_dirs[7]: a\nstage[0].new: a")) == []
}

test_edits_apply_in_order if {
	edits := concat("\n", [
		"stage[2:0]: {name: c, desc: d, task: []}",
		"stage[0]: '@delete'",
		"stage[1].task: +more",
		"stage[1].task[0]: 5",
		"stage[2].name: x",
	])
	testing.report(fixture.append_to_stages(edits)) == [
		$"ucagent/config/list-item {fixture.config_path}:7",
		$"ucagent/config/edit-target {fixture.config_path}:8",
	]
}

test_unresolved if {
	content := concat("\n", [
		"include: gone.yaml",
		"write_dirs[7]: 5",
		"stage: [{name: a, desc: d, task: [], checker: [{clss: '{GATE}'}]}]",
		"guide_doc: {core_copy_policy: {retain: ['/{DOC}']}}",
	])
	_collect_locations("unresolved", fixture.build_config(content)) == fixture.format_locations([1, 2, 3, 4])
	count(testing.report(fixture.build_config(content))) == 4
	known := "template_overwrite: {GATE: '{DUT}Gate'}\nstage: [{checker: [{clss: '{ GATE }'}], desc: '{LATER}'}]"
	_collect_locations("unresolved", fixture.build_config(known)) == []
}

test_list_item if {
	content := "a:\n- 4\n- on\n- not true\n- ~\n- $(N: 1.5)\n- [{b: [017]}]"
	_collect_locations("list-item", fixture.build_config(content)) == fixture.format_locations([2, 3, 4, 5, 6, 7])
	_collect_locations(
		"list-item",
		fixture.build_config("a: ['4', 1e3, $(X:), y, 089, {b: 1}]\nc: [1]\nc: [d]\ne: .inf"),
	) == []
}

test_line_numbers_refer_to_the_source_file if {
	_collect_locations(
		"list-item",
		fixture.build_config("a: $(LONG_NAME:\n\n  b)\nc: [1]"),
	) == fixture.format_locations([4])
}

test_dotted_key if {
	_collect_locations(
		"dotted-key",
		fixture.build_config("skill.use_skill: false\nno.such: '@delete'"),
	) == fixture.format_locations([1, 2])
	_collect_locations(
		"dotted-key",
		fixture.build_config("skill.use_skill: '@delete'\ntools.ignore_tools: +A\nb: {c.d: e}"),
	) == []
}

test_duplicate_key if {
	_collect_locations("duplicate-key", fixture.build_config("a:\n  b: 1\n  b: 2")) == fixture.format_locations([3])
	_collect_locations("duplicate-key", fixture.build_config("a: &a {b: 1}\nc: {<<: *a, b: 2}")) == []
}

test_env_syntax if {
	_collect_locations("env-syntax", fixture.build_config("a: $(N, 4)")) == fixture.format_locations([1])
	_collect_locations("env-syntax", fixture.build_config("a: $(N: 4, 5)\nb: run $(N, 4)\nc: $(N)")) == []
}

test_core_variable if {
	_collect_locations(
		"core-variable",
		fixture.build_config("template_overwrite:\n  A: b\n  OUT: c"),
	) == fixture.format_locations([3])
	_collect_locations("core-variable", fixture.build_config("template_overwrite: {GUIDE_DOC: a}")) == []
}

test_variable_expansion_is_limited if {
	content := "template_overwrite: {A: [b, b, b, b]}\nc: ['{A}', '{A}', '{A}']"
	files := {".evaluate.yaml": "limits: {alias_nodes: 14}", fixture.config_path: content}
	testing.report(files) == [$"core/input/too-large {fixture.config_path}:2"]
}
