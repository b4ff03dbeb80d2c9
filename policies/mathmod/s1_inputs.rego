package mathmod.s1

import data.lib.finding
import data.lib.paths
import data.library.mathmod.paper_words as words
import data.mathmod.lib.contest_rules
import data.mathmod.lib.data_card
import data.mathmod.lib.documents
import data.mathmod.lib.project
import data.mathmod.lib.project_files
import data.mathmod.lib.source_values
import data.mathmod.lib.values

# METADATA
# title: The problem card quotes each question verbatim
# description: >-
#   A question's statement occurs in no statement input, ignoring whitespace. The rule is skipped if no such input has
#   extractable text.
# custom:
#   strength: SHOULD
#   source: mathmod-pipeline
#   fix: Copy the question's sentences verbatim.
findings["statement-paraphrased"] contains finding.at(_card, ["questions", question, "statement"], message) if {
	originals := {path: text.squeeze(content) | some path, content in source_values.statement_texts}
	originals != {}
	some question, entry in _card.value.questions
	every original in originals {
		not contains(original, text.squeeze(entry.statement))
	}
	message := $"the statement of {question} does not occur in {concat(" or ", object.keys(originals))}"
}

# METADATA
# title: The project declares every question of the statement
# description: A line or a sentence of a statement input starts with the label of the question after the last one.
# custom:
#   strength: SHOULD
#   source: mathmod-pipeline
#   fix: Raise "questions" in project.yaml, and answer the question.
findings["question-undeclared"] contains finding.at(project.doc, ["questions"], message) if {
	declared_count := count(project.questions)
	numbers_by_script := {"ARABIC": $"{declared_count + 1}", "CHINESE": words.chinese_numbers[declared_count]}
	label := strings.replace_n(numbers_by_script, words.question)
	some path, content in source_values.statement_texts
	regex.match($`(?m)(?:^|[。.?])[\s#*•(【\[]*(?:{label})`, lower(text.nfkc(content)))
	message := $"{path} has a question {declared_count + 1}, but the project declares {declared_count}"
}

# METADATA
# title: Conflicting contest rules are registered as an ambiguity
# description: Two rules have the same check but different values and sources, and no ambiguity lists both sources.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Add an ambiguity whose interpretations have both sources' ids as keys, or drop one rule.
findings["rule-conflict"] contains violation if some violation in contest_rules.conflict_findings

# METADATA
# title: The data card has exactly one entry for each data input
# scope: document
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Run "evaluate do mathmod.data-card".
findings["data-card-coverage"] contains finding.at(_data_card, ["files"], $"the data input {path} has no entry") if {
	some path in (_data_inputs - {card_path | some card_path in _card_paths})
}

findings["data-card-coverage"] contains finding.at(_data_card, ["files", i, "path"], message) if {
	some i, path in _card_paths
	{path} & _data_inputs == set()
	message := $"{text.show(path)} is not listed as a data input"
}

findings["data-card-coverage"] contains finding.at(_data_card, ["files", i, "path"], message) if {
	some i in values.duplicate_indexes(_card_paths)
	_card_paths[i] in _data_inputs
	message := $"{_card_paths[i]} already has an entry"
}

# METADATA
# title: The data card is up to date
# description: An entry's SHA-256 hash differs from its file's.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Run "evaluate do mathmod.data-card".
findings["data-card-stale"] contains finding.at(_data_card, ["files", i, "sha256"], message) if {
	some i, path in _card_paths
	path in _data_inputs
	not i in _up_to_date_indexes
	message := $"this is not the hash that {path} has now"
}

# METADATA
# title: The data card matches the files' contents
# description: Sheet names, rows, column names or missing cells differ. Units and samples are not compared.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Run "evaluate do mathmod.data-card".
findings["data-card-mismatch"] contains finding.at(_data_card, array.concat(["files", i], pointer), message) if {
	some i in _up_to_date_indexes
	entry := _data_card.value.files[i]
	some [pointer, difference] in _sheet_differences(entry.sheets, data_card.summarize_sheets(_card_paths[i]))
	message := $"{entry.path}: {difference}"
}

_data_card := documents.read_valid("data_card")

_data_inputs := {paths.clean(path) | some path in project.input_paths("data")} if project.inputs

_card_paths := [paths.clean(entry.path) | some entry in _data_card.value.files]

_up_to_date_indexes contains i if {
	hashes := project_files.hash_files(_data_inputs)
	some i, path in _card_paths
	hashes[path] == lower(_data_card.value.files[i].sha256)
}

# Each difference is [pointer, message]. If the sheet names differ, their contents are not compared.
_sheet_differences(declared, actual) := {[["sheets"], _format_name_mismatch("sheet", declared, actual)]} if {
	[sheet.name | some sheet in declared] != [sheet.name | some sheet in actual]
} else := {[array.concat(["sheets", i], pointer), message] |
	some i, sheet in declared
	some [pointer, difference] in (_row_differences(sheet, actual[i]) | _column_differences(sheet, actual[i]))
	message := concat("", array.concat([$"in {text.show(sheet.name)}, " | sheet.name != ""], [difference]))
}

_row_differences(declared, actual) := {[["rows"], $"rows is {actual.rows}, not {declared.rows}"] |
	declared.rows != actual.rows
}

_column_differences(declared, actual) := {[
	["columns"],
	_format_name_mismatch("column", declared.columns, actual.columns),
]} if {
	_squeezed_names(declared.columns) != _squeezed_names(actual.columns)
} else := {[["columns", i, "missing"], message] |
	some i, column in actual.columns
	declared.columns[i].missing != column.missing
	message := $"missing is {column.missing} for {text.show(column.name)}, not {declared.columns[i].missing}"
}

_squeezed_names(items) := [text.squeeze(item.name) | some item in items]

_format_name_mismatch(kind, declared, actual) := $"the number of {kind}s is {count(actual)}, not {count(declared)}" if {
	count(declared) != count(actual)
} else := message if {
	i := min({j | some j, item in declared; item.name != actual[j].name})
	message := $"{kind} {i + 1} is named {text.show(actual[i].name)}, not {text.show(declared[i].name)}"
}
