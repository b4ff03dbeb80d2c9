package mathmod.s8_test

import data.lib.objects
import data.mathmod.paper_fixture_test as paper_fixture

test_clean_paper_passes if {
	every rule in [
		"docx-missing", "pdf-missing", "docx-comments", "docx-revisions", "docx-tracking-on", "pdf-out-of-date",
		"version-name", "changelog-visible", "markdown-visible", "extra-paper",
		"contest-must", "contest-constraint", "contest-should", "contest-note", "contest-unchecked",
	] {
		finding_locations(rule, {}) == []
	}
}

test_missing_and_empty_files if {
	testing.alone("mathmod/s8/docx-missing", object.remove(clean, [docx_path])) == ["release/paper.docx:1"]
	testing.alone("mathmod/s8/pdf-missing", object.remove(clean, [pdf_path])) == ["release/paper.pdf:1"]
	finding_locations("docx-missing", {docx_path: ""}) == ["release/paper.docx:1"]
	every content in [
		"",
		paper_fixture.build_pdf([]),
		object.union(paper_fixture.build_pdf(["Summary"]), {"locked": true}),
	] {
		finding_locations("pdf-missing", {pdf_path: content}) == ["release/paper.pdf:1"]
	}
}

test_comments if {
	reference := `<w:p><w:r><w:commentReference w:id="0"/></w:r></w:p>`
	finding_locations(
		"docx-comments",
		{docx_path: paper_fixture.build_docx(["Text", reference])},
	) == ["release/paper.docx:2"]
	finding_locations("docx-comments", _docx_with_part("comments", "comments", "<w:comment/>")) == ["release/paper.docx:1"]
	finding_locations("docx-comments", _docx_with_part("comments", "comments", "")) == []
}

test_revisions if {
	moved := "<w:p><w:moveTo><w:r><w:t>x</w:t></w:r></w:moveTo></w:p>"
	finding_locations(
		"docx-revisions",
		{docx_path: paper_fixture.build_docx(["Text", moved, moved])},
	) == ["release/paper.docx:2"]
	finding_locations(
		"docx-revisions",
		_docx_with_part("header1", "hdr", "<w:p><w:pPrChange/></w:p>"),
	) == ["release/paper.docx:1"]
	finding_locations(
		"docx-revisions",
		_docx_with_part("header1", "hdr", "<w:p><w:insideH/><w:instrText>PAGE</w:instrText></w:p>"),
	) == []
}

test_tracking if {
	finding_locations(
		"docx-tracking-on",
		_docx_with_part("settings", "settings", "<w:trackRevisions/>"),
	) == ["release/paper.docx:1"]
	finding_locations("docx-tracking-on", _docx_with_part("settings", "settings", `<w:trackRevisions w:val="0"/>`)) == []
}

test_file_names if {
	finding_locations("version-name", _build_files(["src/a-V2.py", "old v3/a.py", "old v3/b.py", "论文最终版.txt"])) == [
		"old v3:1", "src/a-V2.py:1", "论文最终版.txt:1",
	]
	finding_locations("version-name", _build_files(["src/csv2.py", "input/a_v2.csv", ".old/v1", "~$副本.docx"])) == []
	finding_locations("version-name", {"env/pyvenv.cfg": "home = /usr/bin", "env/lib/v1": "x"}) == []
	finding_locations(
		"changelog-visible",
		_build_files(["src/ChangeLog.txt", "input/CHANGELOG"]),
	) == ["src/ChangeLog.txt:1"]
	finding_locations("markdown-visible", _build_files(["README.md", "a/Paper1.MD", "paper/a.md", "submission/a.md"])) == [
		"a/Paper1.MD:1", "submission/a.md:1",
	]
	finding_locations(
		"extra-paper",
		_build_files(["release/old.DOC", "release/~$paper.docx", "release/a.png"]),
	) == ["release/old.DOC:1"]
}

docx_path := "release/paper.docx"

pdf_path := "release/paper.pdf"

clean := {
	"project.yaml": "{contest: OTHER, year: 2025, problem: A, questions: 1, identity_terms: [Li Lei], team_number: 2501}",
	docx_path: paper_fixture.build_docx(["# 摘 要", "需求为426.25吨。", "# 七、参考文献", "[1] 讲义", "# 附 录"]),
	pdf_path: paper_fixture.build_pdf(["摘 要\n需求为426.25吨。\n关键字：需求", "2501\n8 参考文献", "2501\n附 录"]),
}

finding_locations(rule, files) := testing.alone($"mathmod/s8/{rule}", objects.merge_shallow(clean, files))

_docx_with_part(file, root, xml) := {docx_path: paper_fixture.build_docx_with_parts(
	["Text"],
	{$"word/{file}.xml": paper_fixture.build_part(root, xml)},
)}

_build_files(paths) := {path: "x" | some path in paths}
