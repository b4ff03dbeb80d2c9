# METADATA
# description: Extracts the key numbers of a paper, and matches them against supported values.
package mathmod.lib.key_numbers

import data.library.mathmod.paper_words as words

# The key numerals of `paragraphs`, in the format of text.numerals. The caller must remove the references first.
extract_key_numerals(paragraphs) := filter_key_numerals(extract_numerals(paragraphs))

filter_key_numerals(numerals) := [numeral | some numeral in numerals; _is_key_numeral(numeral)]

# All numerals of `paragraphs`, including those that are not key numerals.
extract_numerals(paragraphs) := text.numerals(passages, words.suffixes) if {
	passages := [{"text": paragraph.marked, "line": paragraph.line, "skip": _skip_patterns(paragraphs, i)} |
		some i, paragraph in paragraphs
		not paragraph.heading
		not paragraph.toc
	]
}

# The numeric values of the numerals in `texts`.
parse_values(texts) := [value | some numeral in parse_numerals(texts); some value in numeral.values]

parse_numerals(texts) := text.numerals(passages, words.suffixes) if {
	passages := [{"text": content, "line": 1, "skip": _cell_skip_patterns} | some content in texts]
}

# The numerals of the table cells among `paragraphs`, in order and with repetitions.
extract_cell_numerals(paragraphs) := [numeral |
	some paragraph in paragraphs
	paragraph.cell
	some numeral in text.numerals([{"text": paragraph.marked, "line": paragraph.line, "skip": []}], words.suffixes)
]

unmatched_numerals(numerals, values) := [numerals[i] | some i, false in decimal.rounded_from(numerals, values, 1e-9)]

min_coverage_percent := 95

default is_covered(_, _) := false

is_covered(matched, total) if matched * 100 >= min_coverage_percent * total

_is_key_numeral(numeral) if not numeral.whole

# An integer is a key numeral if it has at least three digits and is not a year.
_is_key_numeral(numeral) if {
	regex.match(`[1-9]\d\d`, numeral.mantissa)
	not regex.match(`^(?:19\d\d|20\d\d|2100)$`, numeral.text)
}

_cell_skip_patterns := [pattern | some pattern in words.not_quantities]

# In Word, an equation's number is often in the adjacent table cell. The equation has no text, so it appears as a gap
# in the line numbers or as a blank paragraph.
_skip_patterns(paragraphs, i) := _body_skip_patterns if {
	not paragraphs[i].cell
} else := _equation_skip_patterns if {
	paragraphs[i - 1].line < paragraphs[i].line - 1
} else := _equation_skip_patterns if {
	trim_space(paragraphs[i - 1].text) == ""
} else := _cell_skip_patterns

_body_skip_patterns := array.concat(_equation_skip_patterns, [words.numbering.section])

_equation_skip_patterns := array.concat(_cell_skip_patterns, [words.numbering.equation])
