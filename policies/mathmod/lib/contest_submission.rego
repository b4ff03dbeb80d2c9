package mathmod.lib.contest

import data.lib.finding
import data.mathmod.lib.active_rules
import data.mathmod.lib.contract
import data.mathmod.lib.paper
import data.mathmod.lib.paper_pdf
import data.mathmod.lib.project
import data.mathmod.lib.project_files
import data.mathmod.lib.support_zip

violations contains [rule, finding.in_file(path, $"{path} has {size} bytes, over {rule.value}")] if {
	some check, path in {"paper-bytes": paper_pdf.path, "support-bytes": support_zip.path}
	path != null
	some rule in active_rules.rules_for_check(check)
	size := workspace.size(path)
	size > rule.value
}

# The rule identity-term reports these in every contest. They are repeated only to cite a binding source.
violations contains [rule, violation] if {
	some rule in active_rules.rules_for_check("anonymous")
	rule.strength == "MUST"
	some violation in identity_findings
}

# One finding for each term in each file.
identity_findings contains {"path": path, "line": first.line, "message": message} if {
	some term in _identity_terms
	normalized_term := _normalize_text(term)
	some path, passages in _passages_by_path
	first := [passage | some passage in passages; contains(passage.text, normalized_term)][0]
	message := $"{text.show(term)} is in {first.location}"
}

unchecked contains [rule, finding.in_file("project.yaml", "project.yaml has no identity_terms")] if {
	object.get(project.doc.value, "identity_terms", null) == null
	some rule in active_rules.rules_for_check("anonymous")
}

unchecked contains [rule, violation] if {
	some rule in active_rules.rules_for_check("anonymous")
	some violation in unsearchable_findings
}

unsearchable_findings contains finding.in_file(path, $"{path} has no usable text") if {
	_identity_terms != []
	some path in _unsearchable_paths
}

_identity_terms := project.doc.value.identity_terms

_normalize_text(content) := text.fold(text.squeeze(content))

_build_passage(line, location, content) := {"line": line, "location": location, "text": _normalize_text(content)}

_passages_by_path[path] := array.concat(_text_passages(file), _property_passages(file)) if some path, file in _files

_passages_by_path[support_zip.path] := passages if {
	not _files[support_zip.path]
	passages := [_build_passage(1, location, item.name) |
		some item in support_zip.members
		location := $"the name {text.show(item.name)}"
	]
}

_files[path] := _read_file(path, project_files.file_extension(path)) if some path in _submitted_paths

_submitted_paths contains paper.docx_file.path

_submitted_paths contains paper_pdf.path if paper_pdf.pages

_submitted_paths contains path if {
	some path, artifact in contract.artifacts
	artifact.role == "submission"
	workspace.size(path) > 0
}

_read_file(path, extension) := docx.read(path, {}) if {
	extension == "docx"
} else := pdf.read(path, {}) if {
	extension == "pdf"
} else := table.text(path) if {
	extension in {"csv", "xlsx"}
} else := {"text": content} if {
	content := text.read(path, {"optional": true}).text
} else := {"opaque": true}

_text_passages(file) := array.flatten([
	[_build_passage(item.line, "the text", item.text) | some item in file.paragraphs],
	[_build_passage(item.line, location, item.text) | some item in file.asides; location := $"the {item.part}"],
	[_build_passage(i + 1, location, page.text) | some i, page in file.pages; location := $"the text of page {i + 1}"],
	[_build_passage(i + 1, "a comment", annotation) | some i, page in file.pages; some annotation in page.annotations],
	[_build_passage(1, "the text", file.text) | file.text],
])

_property_passages(file) := [_build_passage(1, location, property.value) |
	some property in file.properties
	location := $"the property {text.show(property.name)}"
]

_unsearchable_paths contains path if {
	some path, file in _files
	file.opaque
}

_unsearchable_paths contains path if {
	some path, file in _files
	file.locked
}

_unsearchable_paths contains paper_pdf.path if {
	paper_pdf.pages
	not paper_pdf.is_searchable
}
