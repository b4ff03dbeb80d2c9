package mathmod.s8_contest_test

import data.library.mathmod.contests
import data.mathmod.fixture_test as fixture
import data.mathmod.paper_fixture_test as paper_fixture
import data.mathmod.s8_test as s8

test_built_in_rule_sets_match_schema if {
	count(contests) == 3
	every item in contests {
		schema.check("mathmod.#ContestRules", item, []) == []
		{rule.source | some rule in item.rules} == {source.id | some source in item.sources}
	}
}

test_clean_paper_passes_built_in_rules if {
	s8.finding_locations("contest-should", _build_project_file({"contest": "CUMCM"})) == []
	s8.finding_locations("contest-unchecked", _build_project_file({"contest": "CUMCM"})) == []
	s8.finding_locations("contest-should", _build_project_file({"contest": "ICM", "ai_used": false})) == []
}

test_built_in_must_applies_only_in_its_year if {
	s8.finding_locations("contest-must", _project_without_ai(2025)) == [_docx_location(1)]
	s8.finding_locations("contest-must", _project_without_ai(2026)) == []
	s8.finding_locations(
		"contest-should",
		_project_without_ai(2027),
	) == [_docx_location(1), _docx_location(1)] # and the statement of 2026
	s8.finding_locations("contest-should", _project_without_ai(2024)) == []
}

test_project_rule_replaces_built_in_rule_except_must if {
	s8.finding_locations("contest-should", _build_project_file({"contest": "MCM"})) == [_pdf_location(1)]
	s8.finding_locations(
		"contest-should",
		object.union(_build_project_file({"contest": "MCM"}), _build_rules_file("ai-report", null, "MAY", "E")),
	) == []
	weaker := _build_rules_file("ai-declared-unused", null, "MAY", "E")
	s8.finding_locations("contest-must", object.union(_project_without_ai(2025), weaker)) == [_docx_location(1)]
}

test_rule_id_depends_on_strength if {
	s8.finding_locations(
		"contest-constraint",
		_build_rules_file("paper-bytes", 9, "TECHNICAL_CONSTRAINT", "C"),
	) == [_pdf_location(1)]
	s8.finding_locations(
		"contest-constraint",
		_build_rules_file("paper-bytes", 9, "IMPLEMENTATION_CONSTRAINT", "D"),
	) == [_pdf_location(1)]
	s8.finding_locations("contest-note", _build_rules_file("paper-bytes", 9, "HEURISTIC", "A")) == [_pdf_location(1)]
}

test_rule_rejected_by_s0_becomes_should if {
	every authority in ["A", "D"] {
		s8.finding_locations("contest-should", _build_rules_file("paper-bytes", 9, "MUST", authority)) == [_pdf_location(1)]
	}
}

test_quoted_official_rule_is_must if {
	s8.finding_locations(
		"contest-must",
		_build_quoted_source("input/a.pdf", paper_fixture.build_pdf(["不超过\n９ 字节"])),
	) == [_pdf_location(1)]
	s8.finding_locations(
		"contest-must",
		_build_quoted_source("input/a.docx", paper_fixture.build_docx(["不超过", "9字节"])),
	) == [_pdf_location(1)]
	s8.finding_locations("contest-must", object.remove(_build_quoted_source("input/a.pdf", ""), ["input/a.pdf"])) == []
}

test_quote_is_searched_in_any_text_format if {
	every path, content in {
		"input/a.PDF": paper_fixture.build_pdf(["不超过10字节", ""]),
		"input/a.docx": paper_fixture.build_docx(["不超过10字节"]),
		"input/gb18030.txt": base64.decode("sruzrLn9MTDX1r3a"),
	} {
		s8.finding_locations("contest-must", _build_quoted_source(path, content)) == []
	}
	every content in [
		"damaged",
		paper_fixture.build_pdf([""]),
		paper_fixture.build_pdf(["Rules", {"text": "规则", "garbled": true}]),
	] {
		s8.finding_locations("contest-must", _build_quoted_source("input/a.pdf", content)) == [_pdf_location(1)]
	}
}

test_ambiguity_resolves_conflict if {
	rules := [{"check": "paper-bytes", "value": value, "strength": "SHOULD", "source": id} |
		some id, value in {"a": 8, "b": 9}
	]
	registry := ".mathmod/ambiguity_registry.yaml"
	both := {_rules: json.marshal({"sources": [], "rules": rules}), registry: fixture.anchored[registry]}
	weighed := fixture.set_value(both, registry, "/ambiguities/0/interpretations", {"a": "8", "b": "9"})
	s8.finding_locations(
		"contest-should",
		fixture.set_value(weighed, registry, "/ambiguities/0/selected", null),
	) == [_pdf_location(1), _pdf_location(1)]
	s8.finding_locations(
		"contest-should",
		fixture.set_value(weighed, registry, "/ambiguities/0/selected", "b"),
	) == [_pdf_location(1)]
}

test_unreadable_rules_are_reported if {
	s8.finding_locations("contest-unchecked", _build_rules_file("page-a5", null, "SHOULD", "E")) == [$"{_rules}:1"]
	s8.finding_locations("contest-unchecked", _build_rules_file("body-pages", null, "SHOULD", "E")) == [$"{_rules}:1"]
}

test_page_size if {
	_violation_locations(
		"page-a4",
		null,
		_pdf_files([{"width": 846.9, "height": 590}, {"width": 612, "height": 792}]),
	) == [_pdf_location(2)]
}

test_first_pages if {
	_violation_locations("abstract-first", null, _pdf_files(["摘要", "关键词"])) == [_pdf_location(1)]
	_violation_locations("abstract-first", null, _pdf_files(["SUMMARY SHEET"])) == []
	_violation_locations("no-cover-pages", null, _pdf_files(["不是承诺书", "编 号 专 用 页", "承诺书"])) == [_pdf_location(2)]
	every page in ["", "1.5", {"text": "摘要", "garbled": true}] {
		_violation_locations("abstract-first", null, _pdf_files([page])) == []
		_unchecked_locations("abstract-first", null, _pdf_files([page])) == [_pdf_location(1)]
	}
}

test_body_pages if {
	pages := _pdf_files(["Summary", "Appendix", "References", "附录A 代码", "Code"])
	_violation_locations("body-pages", 2, pages) == []
	_violation_locations("body-pages", 1, pages) == [_pdf_location(1)]
	_violation_locations("body-pages", 1, _pdf_files(["Summary", "References", "More"])) == [_pdf_location(1)]
	_unchecked_locations("body-pages", 1, _pdf_files(["Summary", "Sources", "Appendix"])) == [_pdf_location(1)]
	_unchecked_locations("body-pages", 1, _pdf_files(["1", "2", "3"])) == [_pdf_location(1)]
}

test_total_pages_and_team_number if {
	pages := _pdf_files(["Report on Use of AI", "Team 2501\nReferences", "Code", "Report on Use of AI Tools"])
	_violation_locations("total-pages", 3, pages) == []
	_violation_locations("total-pages", 2, pages) == [_pdf_location(1)]
	_violation_locations("team-header", null, pages) == [_pdf_location(3)]
	_unchecked_locations("team-header", null, _pdf_files(["Summary", ""])) == [_pdf_location(2)]
	_unchecked_locations("team-header", null, _build_project_file({"team_number": null})) == ["project.yaml:1"]
}

test_margins_and_font if {
	_violation_locations("margin-mm", 25.5, {}) == []
	_violation_locations("margin-mm", 25.6, {}) == [_docx_location(5)]
	_unchecked_locations("margin-mm", 25, _docx_files(["<w:p><w:pPr><w:sectPr/></w:pPr></w:p>"])) == [_docx_location(1)]
	small := `<w:p><w:r><w:rPr><w:sz w:val="21"/></w:rPr><w:t>small</w:t></w:r></w:p>`
	_violation_locations("font-pt", 12, _docx_files([small, "normal"])) == []
	_violation_locations("font-pt", 12, _docx_files([small, "big"])) == [_docx_location(1)]
}

test_contents_and_headings if {
	_violation_locations("no-toc", null, _docx_files(["目录结构", "目 录"])) == [_docx_location(2)]
	_violation_locations(
		"no-toc",
		null,
		_docx_files([`<w:p><w:fldSimple w:instr=" TOC \o "/></w:p>`]),
	) == [_docx_location(1)]
	_violation_locations("references", null, _docx_files(["See the References"])) == [_docx_location(1)]
	_violation_locations("appendix", null, _docx_files(["附录", "参考文献"])) == [_docx_location(1)]
	_unchecked_locations("appendix", null, _docx_files(["附录"])) == [_docx_location(1)]
}

test_ai_usage if {
	_violation_locations("ai-statement", null, _docx_files(["AI 工具使用声明", "参考文献"])) == []
	_violation_locations("ai-statement", null, _docx_files(["参考文献", "AI 工具使用声明"])) == [_docx_location(1)]
	declared := object.union(_build_project_file({"ai_used": false}), _docx_files(["We did not use any AI."]))
	_violation_locations("ai-declared-unused", null, declared) == []
	_violation_locations("ai-details", null, {_zip: {"members": {"a/Details of AI Tool Usage.PDF": "x"}}}) == []
	_violation_locations("ai-details", null, {_zip: {"members": {"AI工具使用详情.docx": "x"}}}) == [$"{_zip}:1"]
	_violation_locations("ai-report", null, _pdf_files(["Report on Use\nof AI"])) == []
	_violation_locations("support-bytes", 9, {_zip: {"members": {"a": "x"}}}) == [$"{_zip}:1"]
}

test_identity_term_in_contest_without_rules if {
	project := _build_project_file({"contest": "CPGMCM", "year": 2019})
	s8.finding_locations("identity-term", object.union(project, _docx_files(["By Li Lei"]))) == [_docx_location(1)]
	s8.finding_locations("identity-term", project) == []
	s8.finding_locations("identity-unchecked", object.union(project, _pdf_files([""]))) == [_pdf_location(1)]
	s8.finding_locations("identity-unchecked", project) == []
}

test_anonymous if {
	s8.finding_locations("identity-term", _docx_files(["Text", "By LI LEI", "Li Lei again"])) == [_docx_location(2)]
	properties := {"docProps/core.xml": "<p><creator>lilei</creator></p>"}
	s8.finding_locations(
		"identity-term",
		{s8.docx_path: paper_fixture.build_docx_with_parts(["Text"], properties)},
	) == [_docx_location(1)]
	header := {"word/header1.xml": paper_fixture.build_part("hdr", paper_fixture.build_paragraph("Li Lei"))}
	s8.finding_locations(
		"identity-term",
		{s8.docx_path: paper_fixture.build_docx_with_parts(["Text"], header)},
	) == [_docx_location(1)]
	s8.finding_locations("identity-term", _pdf_files(["Summary", "Li\nLei"])) == [_pdf_location(2)]
	s8.finding_locations(
		"identity-term",
		{s8.pdf_path: {"pages": [{"text": "Summary"}], "author": "Li Lei"}},
	) == [_pdf_location(1)]
	s8.finding_locations(
		"identity-term",
		{s8.pdf_path: {"pages": [{"text": "Summary"}], "creator": "Li Lei"}},
	) == [_pdf_location(1)]
	s8.finding_locations(
		"identity-term",
		{s8.pdf_path: {"pages": [{"text": "Summary", "commenter": "Li Lei"}]}},
	) == [_pdf_location(1)]
	s8.finding_locations("identity-term", {_zip: {"members": {"LiLei/a.py": "x"}}}) == [$"{_zip}:1"]
	contract := ".mathmod/result_contract.yaml"
	results := {contract: fixture.solved[contract], "results/forecast.csv": "day,by\n6,Li Lei\n"}
	s8.finding_locations("identity-term", results) == ["results/forecast.csv:1"]
	_unchecked_locations("anonymous", null, _build_project_file({"identity_terms": null})) == ["project.yaml:1"]
}

_rules := ".mathmod/contest_rules.yaml"

_zip := "submission/support.zip"

_violation_locations(check, value, files) := s8.finding_locations(
	"contest-should",
	_add_should_rule(check, value, files),
)

_unchecked_locations(check, value, files) := s8.finding_locations(
	"contest-unchecked",
	_add_should_rule(check, value, files),
)

_add_should_rule(check, value, files) := object.union(_build_rules_file(check, value, "SHOULD", "E"), files)

_build_rules_file(check, value, strength, authority) := {_rules: json.marshal({
	"sources": [{"id": "s", "authority": authority}],
	"rules": [{"check": check, "value": value, "strength": strength, "source": "s"}],
})}

_build_quoted_source(path, content) := {
	path: content,
	_rules: json.marshal({
		"sources": [{"id": "s", "authority": "B", "year": 2025, "verified": true, "path": path}],
		"rules": [{"check": "paper-bytes", "value": 9, "strength": "MUST", "source": "s", "quote": "不超过9字节"}],
	}),
	".mathmod/input_manifest.json": json.marshal({"inputs": [listed]}),
} if {
	listed := {"path": path, "sha256": "", "type": "rules", "source": "site"}
}

_build_project_file(fields) := {"project.yaml": json.marshal(object.union(project, fields))} if {
	project := fixture.parse_file(s8.clean, "project.yaml")
}

_project_without_ai(year) := _build_project_file({"contest": "CUMCM", "year": year, "ai_used": false})

_pdf_files(pages) := {s8.pdf_path: paper_fixture.build_pdf(pages)}

_docx_files(texts) := {s8.docx_path: paper_fixture.build_docx(texts)}

_docx_location(line) := $"{s8.docx_path}:{line}"

_pdf_location(page) := $"{s8.pdf_path}:{page}"
