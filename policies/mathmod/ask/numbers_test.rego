package mathmod.ask.numbers_test

import data.mathmod.fixture_test as fixture
import data.mathmod.paper_fixture_test as office

_ask_numbers(markdown, values) := testing.ask("mathmod.numbers", {"file": "a.md", "values": values}, {"a.md": markdown})

_key_numbers(markdown) := _ask_numbers(markdown, "0").numbers

test_answer_fields if _ask_numbers("准确率为91.35%，即0.92；再说一遍，0.92。", "0.91347, 1e3") == {
	"numbers": ["91.35%", "0.92"],
	"unmatched": ["0.92"],
	"total": 2,
	"matched": 1,
	"pass": false,
}

test_coverage_threshold if {
	markdown := concat(" ", [$"{number}" | some number in numbers.range(101, 120)])
	_ask_numbers(markdown, concat(",", [$"{number}" | some number in numbers.range(101, 119)])).pass
	not _ask_numbers(markdown, concat(",", [$"{number}" | some number in numbers.range(101, 118)])).pass
	_ask_numbers("No number.", "1").pass
}

test_key_numerals if {
	_key_numbers("99 100 -100 007 1899 1900 2100 2101 2,000 -2000 2000% 3‰ 2 billion 1e3 1.0") == [
		"100", "-100", "1899", "2101", "2,000", "-2000", "2000%", "3‰", "2 billion", "1e3", "1.0",
	]
}

test_non_quantities_are_skipped if {
	_key_numbers(concat("\n\n", [
		"# 1.5 Heading", "3.1 模型建立", "3.1 A100", "(3.2)", "见 https://a.cn/2.5/300，[1,2-5]，2025-09-05 8:30，3.1.2节",
		"如图 3.1、表3-101、式（4.2）、附件101所示，第1,200次", "Fig. 2.1, Eq. (3.4), table 1.1, Figures 3.1 and 3.2, Step 1.1",
		"$y=0.5x+1$, $$x=0.6$$ and Q101, v1.1, m²", "```\n0.7\n```", "## 七、参考文献", "0.8",
	])) == []
}

test_quantities_resembling_labels_are_kept if {
	_key_numbers("代表120人，100，200，stable 0.9 at step 0.01, [100], 12.5:37.5, $1,200 or $300\n\n|a|\n|-|\n|3.1 kg|") == [
		"120", "100", "200", "0.9", "0.01", "12.5", "37.5", "1,200", "300", "3.1",
	]
}

test_text_file_has_no_code_blocks if {
	testing.ask("mathmod.numbers", {"file": "a.txt", "values": "1"}, {"a.txt": "    0.5\n参考文献\n0.6"}).numbers == ["0.5"]
}

test_common_number_formats if {
	answer := _ask_numbers("取 [1,100]，R = .913，共1.2万亿，每件150元-200元。", "100,0.9134,1.2e12,150,200")
	[answer.numbers, answer.unmatched] == [["100", ".913", "1.2万亿", "150", "200"], []]
}

test_versions_and_equation_numbers_are_skipped if {
	_ask_numbers("用 Python 3.11 求解 $z$\t(5.1)\n\ny = ax    (5.2)\n\n误差很小 (2.5)", "1").numbers == ["2.5"]
}

test_theorem_and_section_numbers_are_skipped if {
	_key_numbers("由定理 3.2、步骤2.1 和 Lemma 4.1，见5.3节及5.4 小节，航速12.5节，遗传算法 3.25 秒") == ["12.5", "3.25"]
}

test_pandoc_markdown if {
	_key_numbers("![a](a.png){#fig:a width=80%}\n\n0.5\n\n# 参考文献 {-}\n\n301-315") == ["0.5"]
}

test_toc_entry_is_not_the_references_heading if _key_numbers("- [References](#references)\n\n0.5") == ["0.5"]

test_values_flag_formats if _ask_numbers("It is 0.5, 7.0 or 1.0.", "+.5,007,1.").unmatched == []

test_non_numeric_value_is_refused if {
	every values in ["1,x", "1;2", "NaN", "1e99999"] {
		_ask_numbers("0.5", values).error == "VALUES_INVALID"
	}
}

test_values_default_to_claims if {
	flags := {"file": ".mathmod/work/paper.md"}
	answer := testing.ask("mathmod.numbers", flags, object.union(fixture.solved, fixture.evidence))
	[answer.numbers, answer.pass] == [["426.25", "449.5", "403"], true]
	testing.ask("mathmod.numbers", {"file": "a.md"}, {"a.md": "0.5"}).error == "ARTIFACT_CORRUPT"
}

test_docx_input if {
	runs := concat("", [
		"<w:p><w:r><w:t>约2.</w:t></w:r><w:r><w:t>5×10</w:t></w:r>",
		`<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>-3</w:t></w:r>`,
		"<m:oMath><m:r><m:t>x+0.7</m:t></m:r></m:oMath></w:p>",
	])
	files := {"a.docx": office.build_docx(["# 1.5", runs, "参考文献", "0.8"])}
	answer := testing.ask("mathmod.numbers", {"file": "a.docx", "values": "0.00251"}, files)
	[answer.numbers, answer.pass] == [["2.5×10^-3"], true]
	testing.ask("mathmod.numbers", {"file": "a.docx", "values": "1"}, {"a.docx": "damaged"}).error == "UNREADABLE"
}

test_equation_number_in_table_is_skipped if {
	cells := [$"<w:tc><w:p>{content}</w:p></w:tc>" |
		some content in ["<m:oMath/>", "<w:r><w:t>(5.1)</w:t></w:r>", "<w:r><w:t>(2.5)</w:t></w:r>"]
	]
	files := {"a.docx": office.build_docx(["Summary", $"<w:tbl><w:tr>{concat("", cells)}</w:tr></w:tbl>"])}
	testing.ask("mathmod.numbers", {"file": "a.docx", "values": "1"}, files).numbers == ["2.5"]
}

test_pdf_input if {
	flags := {"file": "a.pdf", "values": "0.00251"}
	pages := ["3.1 Results\nThe error is 2.5×10-3, not 0.7.", "References\n0.8"]
	answer := testing.ask("mathmod.numbers", flags, {"a.pdf": office.build_pdf(pages)})
	[answer.numbers, answer.unmatched] == [["2.5×10^-3", "0.7"], ["0.7"]]
	every content in ["damaged", office.build_pdf([""])] {
		testing.ask("mathmod.numbers", flags, {"a.pdf": content}).error == "UNREADABLE"
	}
}

test_simple_inline_equations_are_read if {
	_key_numbers("$x_{101}=0.5$, \\(1.5\\times10^{-3}\\)\n\n|$2.5\\,\\text{m}$|$91.3\\%$|\n|-|-|") == [
		"0.5", "1.5×10^-3", "2.5", "91.3%",
	]
	equation := "<m:oMath><m:r><m:t>x=</m:t></m:r><m:r><m:t>0.7</m:t></m:r></m:oMath>"
	fraction := "<m:oMath><m:f><m:num><m:t>10</m:t></m:num><m:den><m:t>3</m:t></m:den></m:f></m:oMath>"
	files := {"a.docx": office.build_docx([$"<w:p>{equation}{fraction}</w:p>"])}
	testing.ask("mathmod.numbers", {"file": "a.docx", "values": "1"}, files).numbers == ["0.7"]
}
