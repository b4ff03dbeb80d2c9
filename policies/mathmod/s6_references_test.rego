package mathmod.s6_references_test

import data.mathmod.fixture_test as fixture

_draft := ".mathmod/work/paper.md"

_base_files := object.union_n([fixture.solved, fixture.evidence, {"src/a.py": "x = 1"}])

_build_files(markdown) := object.union(_base_files, {_draft: markdown})

_finding_locations(rule, markdown) := testing.alone($"mathmod/{rule}", _build_files(markdown))

test_valid_references_pass if {
	markdown := "\ufeff{{table:T1:.1f}}\r\n\r\n{{ claim:R1 }}, {{claim:R2|.1f}}, {{table:T1}}\r\n\r\n{{code:src}}\r\n"
	_finding_locations("s6/reference-invalid", markdown) == []
	_finding_locations("s6/reference-invalid", `$\frac{{a:b}}{c}$`) == []
	_finding_locations("s6/placeholder", markdown) == []
}

test_invalid_reference_is_reported_at_its_line[reference] if {
	some reference in [
		"{{claim:R9}}", "{{clam:R1}}", "{{claim:R1:2f}}", "{{claim:T1}}", "{{table:R1}}", "{{figure:T1}}",
		"See {{table:T1}}.", "{{code:src/b.py}}", "See {{code:src}}.",
	]
	_finding_locations("s6/reference-invalid", $"Summary\n\n{reference}") == [$"{_draft}:3"]
}

test_gates_read_expanded_references if {
	_finding_locations("s5/result-not-in-paper", "We expect {{claim:R1:.1f}}.\n\n{{table:T1}}") == []
	_finding_locations("s5/result-not-in-paper", "We expect {{claim:R1:.1f}}.") == [$"{_draft}:1"]
}

test_template_text_is_placeholder[content] if {
	some content in ["[FILL IN: the title]", "【待填写：题目】", "Lorem ipsum dolor", "请在此处输入摘要", "（使用后请删除括号内文字）"]
	_finding_locations("s6/placeholder", $"Summary\n\n# References\n\n{content}") == [$"{_draft}:5"]
}

test_ordinary_text_is_not_placeholder if {
	_finding_locations("s6/placeholder", "We fill in the template. 在此基础上输入数据，删除异常值。") == []
}

test_title_that_ends_in_abstract_word if {
	_finding_locations("s6/abstract-missing", "# 需求预测摘要\n\n本文") == []
	_finding_locations("s6/abstract-missing", "# 需求预测\n\n本文很短。没有摘要\n\n正文") == [$"{_draft}:1"]
}

test_draft_writes_skeleton_in_contest_language if {
	files := object.remove(_build_files(""), [_draft])
	skeleton := testing.do("mathmod.draft", {}, fixture.set_value(files, "project.yaml", "/contest", "CPGMCM")).files
	contains(skeleton[_draft], "## 问题二")
	every rule in ["reference-invalid", "question-section", "question-structure", "abstract-missing"] {
		testing.alone($"mathmod/s6/{rule}", skeleton) == []
	}
	testing.alone("mathmod/s6/placeholder", skeleton) != []
	english := testing.do("mathmod.draft", {}, fixture.set_value(files, "project.yaml", "/contest", "ICM")).files
	contains(english[_draft], "## Question 2")
}

test_draft_keeps_existing_draft if {
	result := testing.do("mathmod.draft", {}, _build_files("Mine"))
	[result.answer.created, result.files[_draft]] == [false, "Mine"]
	archived := {"project.yaml": fixture.anchored["project.yaml"], ".mathmod/.drafts/paper.md": "Mine"}
	testing.do("mathmod.draft", {}, archived).answer.error == "DRAFT_ARCHIVED"
}

test_build_refuses_unknown_reference if {
	answer := testing.do("mathmod.build-paper", {}, _build_files("Summary\n\n{{claim:R9}}")).answer
	answer.error == "REFERENCE_INVALID"
	startswith(answer.message, $"{_draft}:3")
}
