# METADATA
# description: >-
#   Checks the active contest rules. `violations` contains [rule, finding] for each failed check, and `unchecked` for
#   each check that cannot be performed.
package mathmod.lib.contest

import data.mathmod.lib.active_rules
import data.mathmod.lib.headings
import data.mathmod.lib.paper_pdf
import data.mathmod.lib.project

violations contains [rule, paper_pdf.build_finding(min(non_a4_pages), message)] if {
	non_a4_pages := {number | some i, page in paper_pdf.pages; not _is_a4(page); number := i + 1}
	first := paper_pdf.pages[min(non_a4_pages) - 1]
	message := $"not A4: {paper_pdf.format_pages(non_a4_pages)}, at {round(first.width)} × {round(first.height)} points"
	some rule in active_rules.rules_for_check("page-a4")
}

violations contains [rule, paper_pdf.build_finding(1, `page 1 has neither 摘要 with 关键词 nor "Summary"`)] if {
	_is_abstract_missing
	not 1 in paper_pdf.unreadable_pages
	some rule in active_rules.rules_for_check("abstract-first")
}

violations contains [rule, paper_pdf.build_finding(page, $"page {page} is the {title}")] if {
	some rule in active_rules.rules_for_check("no-cover-pages")
	some [page, title] in _cover_pages
}

violations contains [rule, paper_pdf.build_finding(1, message)] if {
	some [rule, extent] in _exceeded_limits
	not extent.uncertainty
	message := $"{extent.pages} pages {extent.description}, and at most {rule.value} may"
}

violations contains [rule, paper_pdf.build_finding(min(missing_pages), message)] if {
	missing_pages := _pages_without_team_number & _searchable_pages
	message := $"the team number {project.team_number} is not on {paper_pdf.format_pages(missing_pages)}"
	some rule in active_rules.rules_for_check("team-header")
}

unchecked contains [rule, paper_pdf.build_finding(1, "page 1 has no usable text")] if {
	_is_abstract_missing
	1 in paper_pdf.unreadable_pages
	some rule in active_rules.rules_for_check("abstract-first")
}

unchecked contains [rule, paper_pdf.build_finding(page, $"page {page} has no usable text")] if {
	count(_cover_pages) == 0
	page := min(paper_pdf.unreadable_pages & {1, 2})
	some rule in active_rules.rules_for_check("no-cover-pages")
}

unchecked contains [rule, paper_pdf.build_finding(1, extent.uncertainty)] if some [rule, extent] in _exceeded_limits

unchecked contains [rule, paper_pdf.build_finding(min(uncertain_pages), message)] if {
	uncertain_pages := _pages_without_team_number - _searchable_pages
	message := $"it cannot be told whether the team number belongs and stands on {paper_pdf.format_pages(uncertain_pages)}"
	some rule in active_rules.rules_for_check("team-header")
}

unchecked contains [rule, {"path": "project.yaml", "message": "project.yaml has no team_number"}] if {
	paper_pdf.pages
	not project.team_number
	some rule in active_rules.rules_for_check("team-header")
}

_is_a4(page) if {
	sides := sort([page.width, page.height])
	abs(sides[0] - 595) <= 5
	abs(sides[1] - 842) <= 5
}

_is_abstract_missing if {
	first := paper_pdf.texts[1]
	not regex.match(`(?i)summary|摘要.*关键[词字]|关键[词字].*摘要`, first)
}

_cover_pages contains [i + 1, title] if {
	some i in [0, 1]
	some line in split(paper_pdf.pages[i].text, "\n")
	title := text.squeeze(line)
	title in {"承诺书", "编号专用页"}
}

_exceeded_limits contains [rule, _body_extent] if {
	some rule in active_rules.rules_for_check("body-pages")
	_body_extent.pages > rule.value
}

_exceeded_limits contains [rule, _total_extent] if {
	some rule in active_rules.rules_for_check("total-pages")
	_total_extent.pages > rule.value
}

_body_extent := {"pages": max([page - 2, 0]), "description": "lie between page 1 and the appendix"} if {
	page := paper_pdf.lines[paper_pdf.appendix_index].page
} else := _extent_to_last_page(
	count(paper_pdf.pages) - 1,
	"follow page 1",
	headings.appendix_candidates(paper_pdf.lines),
)

# A page that contains both the references heading and the start of the AI report is counted.
_total_extent := {"pages": pages, "description": "come before the report on the use of AI"} if {
	references_index := paper_pdf.references_index
	report := min([i | some i in _ai_reports; i > references_index])
	pages := max([paper_pdf.lines[report].page - 1, paper_pdf.lines[references_index].page])
} else := _extent_to_last_page(count(paper_pdf.pages), "are in the PDF", _ai_reports)

_ai_reports := [i | some i, line in paper_pdf.lines; startswith(lower(text.squeeze(line.text)), "reportonuseofai")]

# The extent when no heading ends the count. It has an `uncertainty` if such a heading may exist but was not detected.
_extent_to_last_page(pages, description, candidates) := {
	"pages": pages,
	"uncertainty": "the PDF has no usable text",
} if {
	not paper_pdf.is_searchable
} else := {"pages": pages, "uncertainty": "the PDF has no references heading, after which the count would end"} if {
	not paper_pdf.references_index
	candidates != []
} else := {"pages": pages, "description": description}

_pages_without_team_number contains page if {
	project.team_number
	some page, content in paper_pdf.texts
	page > 1
	page <= _total_extent.pages
	not contains(content, project.team_number)
}

# The pages that certainly count toward the limit and have searchable text.
_searchable_pages contains page if {
	end := min({count(paper_pdf.pages) + 1} | {paper_pdf.lines[i].page | _total_extent.uncertainty; some i in _ai_reports})
	some page, content in paper_pdf.texts
	page < end
	content != ""
	not paper_pdf.pages[page - 1].garbled
}
