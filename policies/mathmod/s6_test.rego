package mathmod.s6_test

import data.mathmod.fixture_test as fixture
import data.mathmod.paper_fixture_test as office

_draft := ".mathmod/work/paper.md"

_files := object.union(fixture.solved, fixture.evidence)

_finding_locations(rule, files) := testing.alone($"mathmod/s6/{rule}", files)

_finding_lines(rule, markdown) := [to_number(trim_prefix(location, ".mathmod/work/paper.md:")) |
	some location in _finding_locations(
		rule,
		{"project.yaml": fixture.anchored["project.yaml"], ".mathmod/work/paper.md": markdown},
	)
]

test_example_passes if {
	every rule in [
		"paper-missing", "placeholder", "abstract-missing", "question-section", "question-structure",
		"figure-unregistered", "picture-unregistered", "figure-unexplained",
	] {
		_finding_locations(rule, _files) == []
	}
}

test_paper_missing if {
	_finding_locations("paper-missing", fixture.solved) == [$"{_draft}:1"]
	_finding_lines("paper-missing", " \n<!-- later -->\n") == [1]
	_finding_lines("abstract-missing", "") == []
	_finding_lines("question-section", "") == []
}

test_placeholder if {
	_finding_lines("placeholder", "a\nb 待补充，TBD\n\n# TODO\n\n待补充") == [2, 2, 4]
	_finding_lines("placeholder", "TODOS, todo\n\n# 参考文献\n\nTODO\n\n```\nTBD\n```") == []
}

test_placeholder_in_equation_or_code if {
	_finding_lines("placeholder", "a\r\n\r\n$k=待补充$\n\n```\nTODO\n```") == [3, 6]
	equation := "<w:p><m:oMath><m:r><m:t>k=TBD</m:t></m:r></m:oMath></w:p>"
	_count_docx_placeholders(["Summary", equation, "References"]) == 1
	_count_docx_placeholders(["Summary", "References", equation]) == 0
}

_count_docx_placeholders(texts) := count(testing.alone("mathmod/s6/placeholder", files)) if {
	files := object.union(fixture.solved, {"release/paper.docx": office.build_docx(texts)})
}

test_abstract_missing if {
	_finding_lines("abstract-missing", "本文的摘要") == [1]
	every markdown in ["# 摘 要", "【摘要】本文", "**摘要：**本文", "[摘要]", "一、摘要", "# 1 Abstract", "ABSTRACT", "MCM Summary Sheet"] {
		_finding_lines("abstract-missing", markdown) == []
	}
}

test_question_section if {
	every name in ["问题二", "5.2 问题 2 的求解", "第二问", "Model for Q2", "TASK 2: plan", "Problem ２"] {
		_finding_lines("question-section", $"# 问题一\n\n{name}") == []
	}
	every name in ["问题二十", "Question 21", "Eq2", "We come to Question 2 only in this long paragraph."] {
		_finding_lines("question-section", $"# 问题一\n\n{name}") == [1]
	}
}

test_question_structure if _finding_lines("question-structure", "# Q1\n\nValidated.\n\n# Q2\n\nDone.") == [5]

_with_figure := fixture.set_value(_files, ".mathmod/result_contract.yaml", "/artifacts/-", {
	"path": "results/plan.png",
	"question": "Q2",
	"role": "figure",
})

test_figure_unregistered if {
	registry := ".mathmod/claim_registry.json"
	_finding_locations("figure-unregistered", _with_figure) == [$"{registry}:1"]
	_finding_locations("figure-unregistered", object.remove(_with_figure, [registry])) == []
	claim := {"id": "F", "question": "Q2", "type": "figure", "text": "a", "run_id": "r", "artifact": "results/plan.png"}
	_finding_locations("figure-unregistered", fixture.set_value(_with_figure, registry, "/claims/-", claim)) == []
}

test_figure_unexplained if {
	_finding_lines("figure-unexplained", "见图10与图 2。\n\n图 1 2025年需求\n\n图2 计划\n\n图10 成本") == [3]
	_finding_lines("figure-unexplained", "Figure 3.1: Demand\n\nSee Fig. 3.1.") == []
}

test_picture_unregistered if {
	files := object.union(_with_figure, {
		"release/paper.docx": office.build_docx_with_parts(["Summary", office.picture], {"word/media/image1.png": "drawn"}),
		"results/plan.png": "drawn",
	})
	_finding_locations("picture-unregistered", files) == []
	_finding_locations(
		"picture-unregistered",
		object.union(files, {"results/plan.png": "other"}),
	) == ["release/paper.docx:2"]
	_finding_locations("picture-unregistered", object.remove(files, [".mathmod/result_contract.yaml"])) == []
}

test_docx_takes_precedence_over_draft if {
	files := object.union(_files, {"release/paper.docx": office.build_docx(["a", "TBD"])})
	_finding_locations("placeholder", files) == ["release/paper.docx:2"]
	_finding_locations("paper-missing", object.union(_files, {"release/paper.docx": ""})) == ["release/paper.docx:1"]
}
