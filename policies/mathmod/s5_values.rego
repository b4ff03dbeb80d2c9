package mathmod.s5

import data.lib.finding
import data.lib.paths
import data.mathmod.lib.answers
import data.mathmod.lib.claim_values
import data.mathmod.lib.claims
import data.mathmod.lib.key_numbers
import data.mathmod.lib.paper
import data.mathmod.lib.project

# METADATA
# scope: document
# title: A claim's value matches its cell
# description: The cell is blank, or differs from the value; or the claim's file, sheet or range does not exist.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Copy the value from the result file, or correct the address. Never edit the result.
findings["claim-value"] contains claims.build_finding(i, "value", message) if {
	some i, claim in claims.filter_by_type(claims.cell_types)
	claims.is_readable(claim.artifact)
	[address, cell] := _read_claimed_cell(claim)
	not cell.error
	not _is_matching_cell(claim.value, cell)
	actual := _format_cell_value(address, cell)
	message := $"{_format_claim(i)} says {text.show(claim.value)}, but in {claim.artifact} {actual}"
}

findings["claim-value"] contains claims.build_finding(i, "range", message) if {
	some i, result in claim_values.table_results
	error := result.fault
	message := $"{_format_claim(i)} names no range of {claims.entries[i].artifact}: {error}"
}

# A deleted frozen file is reported by frozen-changed, and a file that the run does not output by claim-run.
findings["claim-value"] contains claims.build_finding(i, "artifact", message) if {
	some i, claim in claims.filter_by_type(claims.cell_types | {"table"})
	not claims.is_readable(claim.artifact)
	not paths.clean(claim.artifact) in _frozen_paths
	not _run_error(claim)
	message := $"{_format_claim(i)} is about {text.show(claim.artifact)}, which is no file of this project"
}

# METADATA
# title: The paper states a result of each question
# description: No value of the question's result claims appears in the paper, rounded or not.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: State the question's result in a sentence or a table.
findings["result-not-in-paper"] contains finding.in_file(paper.path, message) if {
	some question in project.questions
	results := [claim.value | some claim in claims.filter_by_type({"result"}); claim.question == question]
	results != []
	key_numbers.unmatched_numerals(_numerals, [value | some value in results; is_number(value)]) == _numerals
	not _has_text_result(results)
	message := $"no result of {question}, such as {text.show(results[0])}, is in the paper"
}

# METADATA
# title: Claims support 95% of the paper's key numbers
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Correct each unmatched number, or register a claim that supports it.
findings.coverage contains finding.in_file(paper.path, message) if {
	total := count(_key_numbers) - count(_parameters)
	matched := total - count(_unmatched)
	not key_numbers.is_covered(matched, total)
	message := $"{matched} of {total} key numbers match a claim, which is under {key_numbers.min_coverage_percent}%"
}

# METADATA
# title: Each key number matches a claim
# description: >-
#   The number is not a rounding of a claim's value, or of a number in a claimed table or the problem statement.
# custom:
#   strength: SHOULD
#   source: mathmod-pipeline
#   fix: Correct the number, or register a claim that supports it.
findings["number-unmatched"] contains paper.build_finding(numeral.line, message) if {
	some numeral in _unmatched
	message := $"{text.show(numeral.text)} matches no claim"
}

# METADATA
# title: Each key number of the abstract and the answers matches a claim
# description: >-
#   The 5% allowance does not apply to the abstract, to a section of results or conclusions, or to a paragraph that
#   states a result claim.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Correct the number, or register a claim that supports it.
findings["answer-unmatched"] contains paper.build_finding(numeral.line, message) if {
	some numeral in _unmatched_answers
	message := $"{text.show(numeral.text)} is in the abstract or an answer, and matches no claim"
}

# METADATA
# title: Each parameter in an inline equation matches a claim
# description: >-
#   Outside the abstract and the answers, an equation such as $a=0.03$ sets a parameter, which does not count towards
#   coverage.
# custom:
#   strength: SHOULD
#   source: mathmod-pipeline
#   fix: Correct the number, or register a claim that supports it.
findings["parameter-unmatched"] contains paper.build_finding(numeral.line, message) if {
	some numeral in _parameters
	message := $"the parameter value {text.show(numeral.text)} matches no claim"
}

_numerals := key_numbers.extract_numerals(paper.body)

_key_numbers := key_numbers.filter_key_numerals(_numerals)

_unsupported := key_numbers.unmatched_numerals(_key_numbers, claim_values.supported_values) if {
	not claim_values.is_partial
}

_unmatched := [numeral | some numeral in _unsupported; not numeral in _parameters] if _unsupported

_unmatched_answers := answers.locate_numerals({numeral.text | some numeral in _unsupported})

# The unsupported numerals that occur only as the right-hand side of an inline equation, and in no answer.
_parameters contains numeral if {
	in_answers := {answer.text | some answer in _unmatched_answers}
	marked := concat("\n", [paragraph.marked | some paragraph in paper.body])
	prose := concat("\n", [paragraph.text | some paragraph in paper.body])
	some numeral in _unsupported
	not numeral.text in in_answers
	assignment := $"={numeral.text}"
	contains(marked, assignment)
	strings.count(marked, assignment) == strings.count(marked, numeral.text)
	not contains(prose, assignment)
}

_has_text_result(results) if {
	some value in results
	is_string(value)
	text.squeeze(value) != ""
	contains(_squeezed_text, text.squeeze(value))
}

_squeezed_text := text.squeeze(concat("", [paragraph.text | some paragraph in paper.paragraphs]))

_read_claimed_cell(claim) := [claim.pointer, claims.read_pointer(paths.clean(claim.artifact), claim.pointer)] if {
	claim.pointer
} else := [claim.cell, table.cell(paths.clean(claim.artifact), claim.cell)]

_is_matching_cell(value, cell) if {
	cell.value != null
	text.squeeze($"{value}") == text.squeeze(cell.text)
}

_is_matching_cell(value, cell) if {
	is_number(cell.value)
	tolerance := decimal.product([1e-9, max([1, cell.value, decimal.product([-1, cell.value])])])
	decimal.balance([cell.value, tolerance], [_parse_number(value)]) >= 0
	decimal.balance([_parse_number(value), tolerance], [cell.value]) >= 0
}

_parse_number(value) := value if {
	is_number(value)
} else := number if {
	number := document.parse(value, {"format": "json"}).value
	is_number(number)
}

_format_cell_value(address, cell) := error if {
	error := cell.fault
} else := $"{address} is blank" if {
	cell.value == null
} else := $"{address} is {text.show(cell.value)}"
