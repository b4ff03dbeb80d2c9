package mathmod.s8_numbers_test

import data.mathmod.fixture_test as fixture
import data.mathmod.paper_fixture_test as office

_finding_locations(rule, paragraphs, pages) := testing.alone($"mathmod/s8/{rule}", object.union_n([
	fixture.solved,
	fixture.evidence,
	{"release/paper.docx": office.build_docx(paragraphs), "release/paper.pdf": office.build_pdf(pages)},
]))

_paragraphs := ["We expect 426.25 and then 449.5 people.", "The change is -10.9, from 426.25.", "References", "301"]

_first_page := "We expect 426.25 and then 449.5 people."

test_typesetting_differences_pass if {
	pages := [_first_page, "The change is −10.9, from 426.\n25.\n0.25 0.50 0.75\nReferences\nsee it on page 777"]
	every rule in ["pdf-out-of-date", "pdf-number-unmatched"] {
		_finding_locations(rule, _paragraphs, pages) == []
	}
}

test_each_occurrence_must_be_in_pdf if {
	every page in ["The change is 10.9, from 426.25.", "The change is -10.9, from 449.5.", "-10.9 1426.25"] {
		_finding_locations("pdf-out-of-date", _paragraphs, [_first_page, page]) == ["release/paper.pdf:1"]
		_finding_locations("pdf-number-unmatched", _paragraphs, [_first_page, page]) == []
	}
}

test_number_only_in_pdf if {
	pages := [_first_page, "The change is -10.9, from 426.25.\nIt saves us about 26.25 hours."]
	_finding_locations("pdf-out-of-date", _paragraphs, pages) == ["release/paper.pdf:2"]
	_finding_locations("pdf-number-unmatched", _paragraphs, pages) == ["release/paper.pdf:2"]
}

test_equation_numbers_are_in_docx if {
	equation := "<w:p><m:oMath><m:r><m:t>y=0.75x+1</m:t></m:r></m:oMath></w:p>"
	_finding_locations("pdf-out-of-date", [equation], ["so we have the line y = 0.75 x + 1"]) == []
}
