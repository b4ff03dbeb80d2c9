# METADATA
# description: Small Word files and PDFs for a test's workspace.
package mathmod.paper_fixture_test

# A Word file with one paragraph for each of `texts`. A text that starts with "# " is a heading, and one that starts
# with "<" is raw XML.
build_docx(texts) := build_docx_with_parts(texts, {})

# Like build_docx, with added or replaced `parts`, such as "word/header1.xml" or "word/media/image1.png".
build_docx_with_parts(texts, parts) := {"members": object.union(_build_docx_parts(texts), parts)}

# An XML part with the root element `name` and the content `xml`.
build_part(name, xml) := $`<w:{name} {_namespaces}>{xml}</w:{name}>`

build_paragraph(content) := content if {
	startswith(content, "<")
} else := $`<w:p>{_heading}<w:r><w:t>{substring(content, 2, -1)}</w:t></w:r></w:p>` if {
	startswith(content, "# ")
} else := $`<w:p><w:r><w:t>{content}</w:t></w:r></w:p>`

# A paragraph that shows "word/media/image1.png".
picture := `<w:p><w:r><w:drawing><pic:pic><a:blip r:embed="image"/></pic:pic></w:drawing></w:r></w:p>`

# A PDF of A4 pages. Each is its text, with "\n" between lines, or {text, width, height, garbled}.
build_pdf(pages) := {"pages": [_build_page(page) | some page in pages]}

_build_page(page) := page if is_object(page)

_build_page(page) := {"text": page} if is_string(page)

_build_docx_parts(texts) := {
	"_rels/.rels": _build_relationships({"officeDocument": "word/document.xml"}),
	"word/_rels/document.xml.rels": _build_relationships({
		"styles": "styles.xml", "settings": "settings.xml", "comments": "comments.xml",
		"header": "header1.xml", "image": "media/image1.png",
	}),
	"word/styles.xml": build_part(
		"styles",
		`<w:docDefaults><w:rPrDefault><w:sz w:val="24"/></w:rPrDefault></w:docDefaults>`,
	),
	"word/document.xml": build_part("document", $`<w:body>{body}{_section}</w:body>`),
} if {
	body := concat("", [build_paragraph(content) | some content in texts])
}

_build_relationships(targets) := concat("", array.flatten(["<Relationships>", items, "</Relationships>"])) if {
	items := [item |
		some kind, target in targets
		item := $`<Relationship Id="{kind}" Type="{_schemas}/officeDocument/2006/relationships/{kind}" Target="{target}"/>`
	]
}

_heading := `<w:pPr><w:pStyle w:val="Heading1"/></w:pPr>`

_section := `<w:sectPr><w:pgMar w:top="1440" w:right="1440" w:bottom="1440" w:left="1440"/></w:sectPr>`

_schemas := "http://schemas.openxmlformats.org"

_namespaces := concat(" ", [
	$`xmlns:w="{_schemas}/wordprocessingml/2006/main"`, $`xmlns:m="{_schemas}/officeDocument/2006/math"`,
	$`xmlns:a="{_schemas}/drawingml/2006/main"`, $`xmlns:pic="{_schemas}/drawingml/2006/picture"`,
	$`xmlns:r="{_schemas}/officeDocument/2006/relationships"`,
])
