# METADATA
# description: The numbers that an input file or an assumption states.
package mathmod.lib.source_values

import data.lib.paths
import data.mathmod.lib.claims
import data.mathmod.lib.documents
import data.mathmod.lib.key_numbers
import data.mathmod.lib.plain_text
import data.mathmod.lib.project

# The numbers of the problem statement. The problem card is used only if no statement input has extractable text.
statement_values := key_numbers.parse_values(statement_texts) if {
	statement_texts != {}
} else := key_numbers.parse_values([question.statement |
	some question in documents.read_valid("problem_card").value.questions
])

# The text of each statement input that has any, by path.
statement_texts[path] := plain_text.extract_text(path) if {
	some path in project.input_paths("statement")
	claims.is_readable(path)
}

# {text, values} of an assumption's id or an input's path. Undefined if the source has no extractable text.
read_source(source) := _parse_text(concat("\n", texts)) if {
	texts := [assumption.text |
		some assumption in documents.read_valid("assumption_ledger").value.assumptions
		assumption.id == source
	]
	texts != []
} else := _read_file(paths.clean(source)) if {
	claims.is_readable(source)
}

_read_file(path) := _parse_text(plain_text.extract_text(path)) if table.format(path) == ""

# A number may also be part of a text cell, as in "120 t".
_read_file(path) := {"text": content, "values": array.concat(table.numbers(path, "").numbers, embedded)} if {
	table.format(path) != ""
	table.read(path, {"optional": true}).sheets
	content := table.text(path).text
	embedded := key_numbers.parse_values([concat("|", regex.find_n(`[^|]*[\pL%][^|]*`, content, -1))])
}

# In a data file a comma separates two numbers, so both readings of "1,200" are included.
_parse_text(content) := {"text": content, "values": key_numbers.parse_values([content, replace(content, ",", " ")])}
