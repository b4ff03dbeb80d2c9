package mathmod.lib.contest

import data.lib.finding
import data.mathmod.lib.active_rules
import data.mathmod.lib.paper
import data.mathmod.lib.paper_pdf
import data.mathmod.lib.project
import data.mathmod.lib.support_zip

violations contains [
	rule,
	_build_paper_finding(1, "ai_used is false, but the paper does not say that no AI was used"),
] if {
	not _ai_used
	_has_text
	not _has_match(paper.paragraphs, `(?i)(未|没有)使用.{0,8}(AI|人工智能)|notused?anyAI`)
	some rule in active_rules.rules_for_check("ai-declared-unused")
}

violations contains [rule, finding.in_file(support_zip.path, "AI was used, but the ZIP has no AI工具使用详情.pdf")] if {
	_ai_used
	some rule in active_rules.rules_for_check("ai-details")
	every member in support_zip.members {
		not regex.match(`(?i)(^|[/\\])(AI工具使用详情|DetailsofAIToolUsage)\.pdf$`, text.squeeze(member.name))
	}
}

violations contains [rule, _build_paper_finding(1, "no paragraph before the references has AI工具使用声明")] if {
	_has_text
	not _has_statement
	some rule in active_rules.rules_for_check("ai-statement")
}

violations contains [rule, paper_pdf.build_finding(1, `AI was used, but the PDF has no "Report on Use of AI"`)] if {
	_is_report_missing
	paper_pdf.is_searchable
	some rule in active_rules.rules_for_check("ai-report")
}

unchecked contains [rule, _build_paper_finding(1, "the paper has no text")] if {
	not _ai_used
	_is_blank
	some rule in active_rules.rules_for_check("ai-declared-unused")
}

unchecked contains [rule, _build_paper_finding(1, "there is no references heading for the statement to precede")] if {
	_has_statement
	not paper.references_index
	some rule in active_rules.rules_for_check("ai-statement")
}

unchecked contains [rule, paper_pdf.build_finding(1, "the PDF has no usable text")] if {
	_is_report_missing
	not paper_pdf.is_searchable
	some rule in active_rules.rules_for_check("ai-report")
}

_ai_used if object.get(project.doc.value, "ai_used", null) != false

_has_match(paragraphs, pattern) if {
	some paragraph in paragraphs
	regex.match(pattern, text.squeeze(paragraph.text))
}

_has_statement if _has_match(paper.body, `AI工具使用声明`)

_is_report_missing if {
	_ai_used
	paper_pdf.pages
	every content in paper_pdf.texts {
		not contains(lower(content), "reportonuseofai")
	}
}
