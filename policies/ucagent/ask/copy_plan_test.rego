package ucagent.ask.copy_plan_test

import data.ucagent.lib.fixture_test as fixture

_flags := {"plugin": "./", "plugin-workflow": "main", "dut": "Fifo", "workspace": "ws"}

_ask_copy_plan(arguments, content, files) := testing.ask("ucagent.copy-plan", _flags, project) if {
	project := fixture.build_workflow(arguments, content, files)
}

_collect_error_codes(arguments, content, files) := [error.code | some error in answer.errors] if {
	answer := _ask_copy_plan(arguments, content, files)
}

_template_files := {"src/demo/report/{{ DUT }}/{{LATER}}.md": "", "src/demo/report/{{DUT}}.md": ""}

test_core_documents_have_no_source_without_the_core if {
	expected := {"action": "copy", "from": "core", "source": null, "state": null}
	_ask_copy_plan("", "", {}).guide_doc["dut_mock.md"] == expected
	_ask_copy_plan("", "guide_doc: ~", {}).guide_doc["dut_mock.md"] == expected
	_ask_copy_plan("", "guide_doc: {enable: false}", {}).guide_doc == {}
	_collect_error_codes(`guide_doc_paths=["dut_mock.md"]`, "", {"src/demo/dut_mock.md": ""}) == ["core-required"]
}

test_an_ignored_document_is_removed if {
	policy := "guide_doc: {plugin_copy_policy: {default_action: ignore, retain: [], ignore: []}}"
	plan := _ask_copy_plan(
		`guide_doc_paths=["docs"]`,
		policy,
		{"src/demo/docs/a/b.md": "", "src/demo/docs/dut_mock.md": ""},
	)
	plan.guide_doc["a/b.md"] == {"action": "remove"}
	plan.guide_doc["dut_mock.md"].from == "core"
}

test_templates if {
	expected := {"target": "report", "files": ["report/Fifo.md", "report/{{ DUT }}/{{LATER}}.md"]}
	_ask_copy_plan(`template_dir="report"`, "", _template_files).templates == expected
	_ask_copy_plan(
		`template_dir="report", template_target="{ OUT }/a/"`,
		"",
		_template_files,
	).templates.target == "output/a"
	every content in ["template: ~", "template: ''"] {
		_ask_copy_plan(`template_dir="report"`, content, _template_files).templates == null
	}
}

test_template_errors if {
	every target in [`"../a"`, `""`, "3", `"{WORKSPACE}/a"`] {
		_collect_error_codes(
			$`template_dir="report", template_target={target}`,
			"",
			_template_files,
		) == ["template-target"]
	}
	_collect_error_codes(
		`template_dir="report", template_target="{DUT}/a"`,
		"",
		_template_files,
	) == ["template-overlap"]

	protected := "un_write_dirs: [report/a.d]"
	_collect_error_codes(`template_dir="report"`, protected, _template_files) == []
	_collect_error_codes(
		`template_dir="report"`,
		protected,
		object.union(_template_files, {"ws/report/a.d/b": ""}),
	) == ["template-overlap"]
}

test_blocking_rules_are_errors if {
	_collect_error_codes(`skill_paths=["s"]`, "", {"src/demo/s/a/SKILL.md": ""}) == ["frontmatter"]
	_collect_error_codes(`skill_paths=["gone"]`, "", {}) == ["missing"]
	_collect_error_codes("", "guide_doc: {core_copy_policy: {retain: [a.md]}}", {}) == ["core-unknown"]
	_collect_error_codes("", "guide_doc: {core_copy_policy: {retain: [/a]}}", {}) == ["policy-path"]
	_collect_error_codes("", "guide_doc: {core_copy_policy: {override: [dut_mock.md]}}", {}) == ["override-missing"]
}

test_unresolved_fields_block_the_plan if {
	every field in ["guide_doc_paths", "skill_paths", "template_dir"] {
		_collect_error_codes($"{field}=found()", "", {}) == ["unresolved"]
	}
	_collect_error_codes(`template_dir="report", template_target=found()`, "", _template_files) == ["unresolved"]
	_collect_error_codes("", "guide_doc: {core_copy_policy: {retain: ['{LATER}']}}", {}) == ["unresolved"]
	_collect_error_codes("skill_paths=found()", "skill: {use_skill: false}", {}) == []
}
