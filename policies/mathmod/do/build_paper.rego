# METADATA
# description: >-
#   Round 1 clears the build directory, round 2 writes the parts of the reference document, round 3 zips them and runs
#   pandoc, round 4 unpacks its output with rewritten equations, round 5 zips that copy and runs LibreOffice, and
#   round 6 commits both files.
package mathmod.do.build_paper

import data.lib.effect
import data.lib.finding
import data.lib.refusal as refusals
import data.library.mathmod.paper.filter as lua_filter
import data.library.mathmod.paper.layouts
import data.library.mathmod.paper.parts as templates
import data.mathmod.lib.active_rules
import data.mathmod.lib.claims
import data.mathmod.lib.commands
import data.mathmod.lib.equation_export
import data.mathmod.lib.errors
import data.mathmod.lib.event_log
import data.mathmod.lib.paper
import data.mathmod.lib.paper_layout
import data.mathmod.lib.paper_pdf
import data.mathmod.lib.paper_references
import data.mathmod.lib.paper_source
import data.mathmod.lib.project
import data.mathmod.lib.typesetting

refusal := project.refusal if {
	not project.doc
} else := refusals.build_with_command("DRAFT_MISSING", message, commands.format_action("draft", [])) if {
	not paper_references.draft_lines
	message := $"{paper.draft_path} is missing or is not text"
} else := result if {
	input.round == 1
	result := errors.refuse_on_errors("REFERENCE_INVALID", _reference_errors)
} else := refusals.build_with_command("TOOL_MISSING", message, commands.format_action("doctor", [])) if {
	typesetting.missing_tools != {}
	message := concat(" ", [$"{name} is missing. {hint}" | some name, hint in typesetting.missing_tools])
} else := refusals.build("BUILD_FAILED", $"{run.program}: {_format_failure(run)}") if {
	run := [result | some name, result in input.runs; name != "fonts"; not typesetting.has_succeeded(result)][0]
} else := refusals.build("BUILD_FAILED", $"LibreOffice wrote no PDF: {input.runs.convert.stderr}") if {
	input.round == 6
	not _page_count
}

runs := typesetting.version_runs if input.round == 1

runs := typesetting.probe_runs if input.round == 2

# With a fixed date, the same source gives the same Word file, so a rebuild does not outdate the review.
runs := {"docx": {
	"argv": [
		"pandoc", "--from", "markdown+east_asian_line_breaks-raw_html-citations-auto_identifiers",
		"--fail-if-warnings", "--lua-filter", _filter_path, "--reference-doc", _reference_path, "--output", _docx_path,
	],
	"stdin": paper_source.markdown,
	"env": {"SOURCE_DATE_EPOCH": "946684800"},
	"seconds": 600,
}} if {
	input.round == 3
}

runs := {"media": {
	"argv": ["pandoc", "paper.docx", "--extract-media", "word", "--output", "paper.txt"],
	"folder": typesetting.directory,
	"seconds": 600,
}} if {
	input.round == 4
}

runs := typesetting.build_conversion_runs([_export_path]) if input.round == 5

effects := [effect.remove_path(typesetting.directory)] if input.round == 1

effects := array.concat([effect.write_text(_filter_path, lua_filter)], [effect.write_text(_part_path(name), xml) |
	some name in _part_names
	xml := jinja.render(templates[name], _template_variables).text
]) if {
	input.round == 2
}

effects := [effect.write_zip(_reference_path, members)] if {
	input.round == 3
	members := {member: _part_path(name) | some member, name in _part_names}
}

effects := [effect.write_text($"{typesetting.directory}/{name}", equation_export.rewrite_equations(xml)) |
	some name, xml in _docx_archive.texts
] if {
	input.round == 4
}

effects := [effect.write_zip(_export_path, members)] if {
	input.round == 5
	members := {name: $"{typesetting.directory}/{name}" | some name in _docx_archive.names}
}

effects := [
	object.union(effect.copy_file(paper.docx_path, _docx_path), {"if_foreign": _foreign_mode}),
	object.union(effect.copy_file(paper_pdf.path, _pdf_path), {"if_foreign": _foreign_mode}),
	effect.remove_path(typesetting.directory),
	event_log.append_event("build-paper", {"pages": _page_count}),
] if {
	input.round == 6
}

answer := {"docx": paper.docx_path, "pdf": paper_pdf.path, "pages": _page_count} if input.round == 6

default _foreign_mode := "refuse"

_foreign_mode := "backup" if input.flags.overwrite

_docx_path := $"{typesetting.directory}/paper.docx"

_docx_archive := archive.read(_docx_path, "{**/*.xml,**/*.rels,_rels/.rels}")

_export_path := $"{typesetting.directory}/export.docx"

_pdf_path := $"{typesetting.directory}/export.pdf"

_filter_path := $"{typesetting.directory}/filter.lua"

_reference_path := $"{typesetting.directory}/reference.docx"

_part_path(name) := $"{typesetting.directory}/{name}.xml"

_page_count := count(pdf.read(_pdf_path, {"optional": true}).pages)

# The template of each member of the reference document. pandoc uses its defaults for the others.
_part_names := {
	"word/document.xml": "document",
	"word/_rels/document.xml.rels": "relationships",
	"word/styles.xml": "styles",
	"word/header1.xml": "header",
	"word/footer1.xml": "footer",
}

_template_variables := object.union(paper_layout.language, {
	"page": paper_layout.contest.page,
	"margin": round((_margin_mm * 1440) / 25.4),
	"team_number": concat("", [project.team_number | _has_team_header]),
})

_margin_mm := max({layouts.margin_mm} | {rule.value | some rule in active_rules.rules_for_check("margin-mm")})

_has_team_header if paper_layout.contest.team_header

_has_team_header if active_rules.rules_for_check("team-header") != set()

_format_failure(run) := trim_space(run.stderr) if {
	run.ending == "exited"
} else := run.error

_reference_errors := [object.union(violation, {"rule": "mathmod/s6/reference-invalid", "level": "error"}) |
	some violation in (paper_references.violations | _stale_findings)
]

_stale_findings contains paper_references.build_finding(reference, $"the claim is stale: {cause.message}") if {
	some reference in paper_references.valid_references
	some index in graph.reachable(_claim_sources, {paper_references.claim_indexes[reference.id]})
	some cause in _claim_errors
	_is_about_claim(cause, index)
}

# The indexes of the claims from which each claim is derived.
_claim_sources[i] := {paper_references.claim_indexes[id] | some id in claim.from} if some i, claim in claims.entries

_claim_errors := finding.filter_errors(gate.findings(["mathmod/s5"], {}))

_is_about_claim(cause, index) if cause.path == claims.entries[index].artifact

_is_about_claim(cause, index) if {
	some field, _ in claims.entries[index]
	document.place(claims.doc, ["claims", index, field]) == object.filter(cause, ["path", "line", "column"])
}
