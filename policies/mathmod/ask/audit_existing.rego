# METADATA
# description: >-
#   Audits an entry that has no registries. The rules of S6 and S8 run on its files, which `input.audited` names.
package mathmod.ask.audit_existing

import data.lib.finding
import data.lib.paths
import data.lib.refusal as refusals
import data.library.mathmod.contests
import data.library.mathmod.paper.discovery
import data.mathmod.lib.existing_project
import data.mathmod.lib.key_numbers
import data.mathmod.lib.number_search
import data.mathmod.lib.paper
import data.mathmod.lib.project
import data.mathmod.lib.project_files

refusal := refusals.build("PAPER_NOT_FOUND", "no Word file or PDF starts with an abstract; name one with --paper") if {
	not _paper_path
} else := refusals.build("PAPER_UNREADABLE", $"{_paper_path} is not a readable Word file or PDF") if {
	not existing_project.read_lines(_paper_path)
}

answer := {
	"paper": _paper_path,
	"pdf": {true: _pdf_path, false: null}[_has_pdf],
	"other_candidates": array.slice([path | some path in existing_project.candidates; not path in _paper_paths], 0, 10),
	"contest": $"{_project.contest} {_project.year}",
	"code_file_count": count(_code_files),
	"result_file_count": count(_result_files),
	"findings": [$"{item.level}: {finding.format(item)}" | some item in _findings; not _is_unchecked(item)],
	"identity_hints": array.slice(sort(_identity_hints), 0, _max_listed),
	"numbers": _numbers,
	"not_checked": sort(_not_checked),
}

_max_listed := 30

_paper_path := paths.clean(input.flags.paper) if {
	input.flags.paper
} else := existing_project.paper_path

_paper_paths := {_paper_path, _pdf_path}

_is_docx if project_files.file_extension(_paper_path) == "docx"

# The PDF of a Word file has the same name, or is the only candidate PDF in its directory.
_pdf_path := _paper_path if {
	not _is_docx
} else := _sibling_pdfs[0] if {
	count(_sibling_pdfs) == 1
	_has_same_title(_sibling_pdfs[0])
} else := regex.replace(_paper_path, `(?i)docx$`, "pdf")

_sibling_pdfs := [path |
	some path in existing_project.candidates
	project_files.file_extension(path) == "pdf"
	filepath.dir(path) == filepath.dir(_paper_path)
]

_has_same_title(path) if {
	title := text.squeeze(existing_project.read_lines(_paper_path)[0])
	contains(text.squeeze(concat("", array.slice(existing_project.read_lines(path), 0, 120))), title)
}

default _has_pdf := false

_has_pdf if existing_project.read_lines(_pdf_path)

_paragraphs := paper.read_paragraphs(_paper_path)

_body := paper.truncate_at_references(_paragraphs)

# Flags override project.yaml, which overrides the defaults.
_project := object.union_n(array.flatten([
	[{"contest": _default_contest, "year": max({rule_set.year | some rule_set in contests}), "questions": 1}],
	[value | value := project.doc.value],
	[object.filter(input.flags, ["contest", "year"])],
	[{"identity_terms": _flag_terms} | _flag_terms != []],
]))

_flag_terms := regex.find_n(`[^,，\s](?:[^,，]*[^,，\s])?`, object.get(input.flags, "identity_terms", ""), -1)

default _default_contest := "MCM"

_default_contest := "CUMCM" if {
	regex.match(`\p{Han}`, concat("", [paragraph.text | some paragraph in array.slice(_paragraphs, 0, 10)]))
}

_findings := gate.findings(_rule_ids, {"audited": {
	"paper": _paper_path,
	"pdf": {true: _pdf_path, false: null}[_has_pdf],
	"project": _project,
}})

_rule_ids := [$"mathmod/{name}" |
	some name in [
		"s6/placeholder", "s6/abstract-missing", "s8/docx-comments", "s8/docx-revisions", "s8/identity-term",
		"s8/contest-must", "s8/contest-constraint", "s8/contest-should", "s8/contest-unchecked",
	]
]

_is_unchecked(item) if item.rule == "mathmod/s8/contest-unchecked"

# The references name other people's universities, so only a home directory is searched for after them.
_identity_hints contains $"{_paper_path}:{paragraph.line}: {match}" if {
	some i, paragraph in _paragraphs
	some match in regex.find_n(discovery.identity, paragraph.text, -1)
	not regex.match(`全国大学$`, match)
	true in {i < count(_body), regex.match(`^[\\/]`, match)}
}

_identity_hints contains $"{path}: the property {property.name} is {text.show(property.value)}" if {
	some path, properties in _properties
	some property in properties
	regex.match(discovery.author_property, property.name)
	property.name != "Creator" # in a PDF, this is the program
	property.value != ""
}

_properties[_paper_path] := docx.read(_paper_path, {}).properties if _is_docx

_properties[_pdf_path] := pdf.read(_pdf_path, {}).properties if _has_pdf

default _directory := "."

_directory := existing_project.find_entry_directory(_paper_path)

_files := {path | some path in existing_project.files; filepath.within(path, _directory)}

_code_files := _files & existing_project.code_files

_data_files := {path | some path in _files; project_files.file_extension(path) in discovery.result_extensions}

_result_files := {path | some path in _data_files; not existing_project.is_provided(path)}

_values_by_path := {path: number_search.read_values(path) | some path in (_data_files | _code_files)}

_collect_values(file_paths) := array.flatten([_values_by_path[path] | some path in file_paths])

_numerals := key_numbers.extract_key_numerals(_body)

_numbers := {
	"total": count(_numerals),
	"in_results": _summarize_numerals(matches - chance_matches),
	"inconclusive": _summarize_numerals(matches & chance_matches),
	"only_in_code_or_inputs": _summarize_numerals(other_matches),
	"not_found": _summarize_numerals((indexes - matches) - other_matches),
} if {
	indexes := {i | some i, numeral in _numerals; numeral.text}
	values := _collect_values(_result_files)
	matches := number_search.find_matches(_numerals, values)
	chance_matches := number_search.find_chance_matches(_numerals, values)
	other_values := _collect_values((_data_files | _code_files) - _result_files)
	other_matches := number_search.find_matches(_numerals, other_values) - matches
}

_summarize_numerals(indexes) := {"count": count(indexes), "first": concat(" ", listed)} if {
	listed := [$"{_numerals[i].text}@{_numerals[i].line}" | some i in array.slice(sort(indexes), 0, _max_listed)]
}

_not_checked contains "whether the code runs, and whether it produces the result files"

_not_checked contains "numbers in pictures, the support ZIP, and the correctness of the models"

_not_checked contains item.message if {
	some item in _findings
	_is_unchecked(item)
	not contains(item.message, "project.yaml has no identity_terms")
}

_not_checked contains "the team's names: pass --identity-terms" if {
	object.get(_project, "identity_terms", null) == null
}

_not_checked contains "margins, font size and tracked changes: the paper is not a Word file" if not _is_docx

_not_checked contains "page size, page count and the first page: there is no readable PDF" if not _has_pdf

_not_checked contains $"the results: {_directory} has no result file" if count(_result_files) == 0

_not_checked contains "placeholders and numbers: the paper has no extractable text" if _paragraphs == []

_not_checked contains "the contest and year are assumed: pass --contest and --year" if {
	not project.doc
	count(object.filter(input.flags, ["contest", "year"])) < 2
}

_not_checked contains $"the format: there are no built-in rules for {_project.contest} {_project.year}" if {
	[rule_set | some rule_set in contests; _project.contest in rule_set.contests; rule_set.year <= _project.year] == []
}

_not_checked contains message if {
	binary_files := {path | some path in _files; project_files.file_extension(path) in discovery.unreadable_extensions}
	unread := sort(binary_files | ((_data_files | _code_files) - object.keys(_values_by_path)))
	unread != []
	message := $"numbers in {count(unread)} unreadable or large files, such as {concat(", ", array.slice(unread, 0, 3))}"
}
