# METADATA
# description: Builds workbooks, and a project with one question and one table.
package mathmod.fixture_table_test

contract := ".mathmod/result_contract.yaml"

# Each rule gets an id and the artifact's path. The rules are written one per line, from line 4 of the contract.
build_project(artifact, rules, files) := object.union(files, {
	"project.yaml": "{contest: MCM, year: 2025, problem: B, questions: 1}",
	contract: concat("\n", array.concat(["artifacts:", $"- {json.marshal(entry)}", "rules:"], lines)),
}) if {
	entry := object.union({"path": "results/a.csv", "question": "Q1"}, artifact)
	lines := [line |
		some i, rule in rules
		line := $"- {json.marshal(object.union({"id": $"r{i}", "artifact": entry.path}, rule))}"
	]
}

# Each sheet is {name, rows, merges?}. A row is a list of numbers, texts and nulls.
build_workbook(sheets) := {"members": object.union(parts, {
	"_rels/.rels": _build_relationships([["main", "officeDocument", "xl/workbook.xml"]]),
	"xl/_rels/workbook.xml.rels": _build_relationships([[i, "worksheet", part] | some i, _ in sheets; part := $"{i}.xml"]),
	"xl/workbook.xml": $`<workbook xmlns:r="r"><sheets>{concat("", tabs)}</sheets></workbook>`,
})} if {
	parts := {part: _build_sheet(sheet) | some i, sheet in sheets; part := $"xl/{i}.xml"}
	tabs := [tab | some i, sheet in sheets; tab := $`<sheet name="{sheet.name}" r:id="{i}"/>`]
}

_build_relationships(links) := $"<Relationships>{concat("", items)}</Relationships>" if {
	items := [item | some [id, kind, to] in links; item := $`<Relationship Id="{id}" Type="x/{kind}" Target="{to}"/>`]
}

_build_sheet(sheet) := $"<worksheet><sheetData>{rows}</sheetData><mergeCells>{merges}</mergeCells></worksheet>" if {
	rows := concat("", [_build_row(row) | some row in sheet.rows])
	merges := concat("", [merge | some range in sheet.merges; merge := $`<mergeCell ref="{range}"/>`])
}

_build_row(values) := $"<row>{concat("", cells)}</row>" if cells := [_build_cell(value) | some value in values]

_build_cell(null) := "<c/>"

_build_cell(value) := $"<c><v>{value}</v></c>" if is_number(value)

_build_cell(value) := $`<c t="inlineStr"><is><t>{value}</t></is></c>` if is_string(value)
