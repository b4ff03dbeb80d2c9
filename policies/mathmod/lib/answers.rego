# METADATA
# description: Finds the paragraphs of the paper's abstract and of its answers.
package mathmod.lib.answers

import data.library.mathmod.paper_words as words
import data.mathmod.lib.claims
import data.mathmod.lib.key_numbers
import data.mathmod.lib.paper

# The key numerals of the abstract and the answers whose text is in `spellings`.
locate_numerals(spellings) := [numeral |
	spellings != set()
	candidates := [paragraph |
		some i, paragraph in paper.body
		_contains_any(paragraph, spellings)
		_is_answer(i)
	]
	some numeral in key_numbers.extract_key_numerals(candidates)
	numeral.text in spellings
]

# A fast filter. It compares only the leading digits, because a numeral's text is normalized.
_contains_any(paragraph, spellings) if {
	content := text.nfkc(paragraph.marked)
	some spelling in spellings
	contains(content, regex.find_n(`\d+`, spelling, 1)[0])
}

_is_answer(index) if {
	title_index := max({i | some i, _ in _titles; i <= index})
	_titles[title_index]
} else if {
	numerals := key_numbers.extract_key_numerals([paper.body[index]])
	key_numbers.unmatched_numerals(numerals, _result_values) != numerals
}

_result_values := [claim.value | some claim in claims.filter_by_type({"result"}); is_number(claim.value)]

# For the index of each paragraph that starts a section, whether that is the abstract or a section of answers.
_titles[i] := _starts_answers(paragraph, lower(text.nfkc(paragraph.text))) if {
	some i, paragraph in paper.body
	not paragraph.toc
}

_max_title_length := 40

_starts_answers(paragraph, content) if {
	regex.match(words.answers.run_in_title, content)
} else := false if {
	regex.match(words.answers.keywords, content)
} else := regex.match(words.answers.title, content) if {
	paragraph.heading
} else if {
	count(content) <= _max_title_length
	not regex.match(`[。.]\s*$`, content)
	regex.match(words.answers.title, content)
} else := false if {
	not _has_headings
	count(content) <= _max_title_length
	regex.match(words.answers.numbered_title, content)
}

_has_headings if {
	some paragraph in paper.body
	paragraph.heading
}
