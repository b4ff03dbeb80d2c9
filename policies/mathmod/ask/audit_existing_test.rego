package mathmod.ask.audit_existing_test

import data.mathmod.paper_fixture_test as office

_texts := ["Summary", "We get 12.34, 56.78, 0.35 and 99.87 at Example University. TODO", "References", "Page 777"]

_files := {
	"entry/paper.docx": office.build_docx(_texts),
	"entry/problem/statement.docx": office.build_docx(["Summary"]),
	"entry/code/solve.m": "rate = 56.78;",
	"entry/code/out.csv": "x\n12.3412\n0.32\n0.35\n0.38\n",
	"entry/code/state.mat": "binary",
	"other/out.csv": "x\n99.87\n",
}

_audit(flags, files) := testing.ask("mathmod.audit-existing", flags, files)

_has_item(items, fragment) if contains(concat("\n", items), fragment)

test_numbers_are_grouped_by_source if {
	_audit({}, _files).numbers == {
		"total": 4,
		"in_results": {"count": 1, "first": "12.34@2"},
		"inconclusive": {"count": 1, "first": "0.35@2"},
		"only_in_code_or_inputs": {"count": 1, "first": "56.78@2"},
		"not_found": {"count": 1, "first": "99.87@2"},
	}
}

test_findings_and_omissions if {
	answer := _audit({"identity-terms": "Li Lei, Example University"}, _files)
	[answer.paper, answer.pdf, answer.other_candidates] == ["entry/paper.docx", null, []]
	_has_item(answer.findings, "the placeholder TODO")
	_has_item(answer.findings, `"Example University" is in the text`)
	answer.identity_hints == ["entry/paper.docx:2: Example University"]
	_has_item(answer.not_checked, "no readable PDF")
	_has_item(answer.not_checked, "entry/code/state.mat")
	not _has_item(answer.not_checked, "--identity-terms")
}

test_pdf_alone_is_audited if {
	page := {"text": concat("\n", _texts), "width": 612, "height": 792}
	answer := _audit({"contest": "CUMCM", "year": 2025}, {"a.pdf": office.build_pdf([page])})
	_has_item(answer.findings, "not A4")
	_has_item(answer.findings, "the placeholder TODO")
	_has_item(answer.not_checked, "not a Word file")
	answer.numbers.not_found.count == 4
}

test_refusals if {
	_audit({}, {"notes.docx": office.build_docx(["Notes"])}).error == "PAPER_NOT_FOUND"
	_audit({"paper": "a.pdf"}, {"a.pdf": "text"}).error == "PAPER_UNREADABLE"
}

test_mode_suggests_this_audit if {
	answer := testing.ask("mathmod.mode", {}, _files)
	answer.mode == "audit"
	startswith(answer.next[0], "evaluate ask mathmod.audit-existing")
}
