package mathmod.lib.contest

import data.lib.finding
import data.mathmod.lib.active_rules
import data.mathmod.lib.headings
import data.mathmod.lib.paper

violations contains [rule, _build_paper_finding(narrow_margins[0].line, message)] if {
	some rule in active_rules.rules_for_check("margin-mm")

	# Compared as integer hundredths, to avoid floating-point error.
	narrow_margins := [{"line": section.line, "section": i + 1, "side": side, "width": width} |
		some i, section in paper.docx_file.sections
		some side, width in section.margins
		round(width * 100) < round(rule.value * 100) - 10
	]
	first := narrow_margins[0]
	message := $"the {first.side} margin of section {first.section} is {first.width} mm, under {rule.value} mm"
}

violations contains [
	rule,
	_build_paper_finding(1, $"most of the text is set in {_dominant_font_size} pt, under {rule.value} pt"),
] if {
	some rule in active_rules.rules_for_check("font-pt")
	_dominant_font_size < rule.value
}

violations contains [rule, _build_paper_finding(min(fields | titles), "the paper has a table of contents")] if {
	fields := {field.line | some field in paper.docx_file.fields; field.name == "TOC"}
	titles := {paragraph.line | some paragraph in paper.paragraphs; text.squeeze(paragraph.text) == "目录"}
	some rule in active_rules.rules_for_check("no-toc")
}

violations contains [rule, _build_paper_finding(1, `no heading is 参考文献, "References" or "Bibliography"`)] if {
	_has_text
	not paper.references_index
	some rule in active_rules.rules_for_check("references")
}

violations contains [rule, _build_paper_finding(1, `no heading after the references starts with 附录 or "Appendix"`)] if {
	_has_text
	not paper.appendix_index
	not _has_appendix_without_references
	some rule in active_rules.rules_for_check("appendix")
}

unchecked contains [rule, _build_paper_finding(1, "the file does not give all four margins of every section")] if {
	sections := paper.docx_file.sections
	{count(section.margins) | some section in sections} != {4}
	some rule in active_rules.rules_for_check("margin-mm")
}

unchecked contains [rule, _build_paper_finding(1, "the paper has no text")] if {
	paper.docx_file.sizes == []
	some rule in active_rules.rules_for_check("font-pt")
}

unchecked contains [rule, _build_paper_finding(1, "there is no references heading for the appendix to follow")] if {
	_has_appendix_without_references
	some rule in active_rules.rules_for_check("appendix")
}

unchecked contains [rule, finding.in_file(paper.path, "the paper has no text")] if {
	some check in ["no-toc", "references", "appendix", "ai-statement"]
	some rule in active_rules.rules_for_check(check)
	_is_blank
}

_build_paper_finding(line, message) := {"path": paper.path, "line": line, "message": message}

_has_text if paper.paragraphs != []

# A zero-byte Word file is reported by another rule.
_is_blank if {
	paper.paragraphs == []
	not paper.is_empty(paper.docx_path)
}

_dominant_font_size := max({[size.characters, size.points] | some size in paper.docx_file.sizes})[1]

_has_appendix_without_references if {
	headings.appendix_candidates(paper.paragraphs) != []
	not paper.references_index
}
