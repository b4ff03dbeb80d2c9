package mathmod.s8

import data.lib.finding
import data.library.mathmod.paper_words as words
import data.mathmod.lib.claim_values
import data.mathmod.lib.key_numbers
import data.mathmod.lib.paper
import data.mathmod.lib.paper_pdf

# METADATA
# scope: document
# title: The PDF and the Word file have the same key numbers
# description: >-
#   A key number occurs less often in the PDF than in the Word file's text, or a sentence of the PDF has a key number
#   that the Word file lacks.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Build or export the PDF again, as text and not as pictures.
findings["pdf-out-of-date"] contains finding.in_file(paper_pdf.path, message) if {
	paper.docx_file
	paper_pdf.pages
	stated := key_numbers.extract_key_numerals(paper.body)
	missing := [numeral.text | some numeral in stated; _is_missing_from_pdf(numeral)]
	missing != []
	message := $"the PDF lacks {count(missing)} of the Word file's {count(stated)} key numbers, such as {missing[0]}"
}

findings["pdf-out-of-date"] contains paper_pdf.build_finding(numeral.line, message) if {
	some numeral in _pdf_only_numerals
	message := $"the PDF states {text.show(numeral.text)}, which the Word file does not"
}

# METADATA
# title: Each key number of the PDF matches a claim
# description: S5 checks the numbers that the PDF shares with the Word file, and this rule checks the others.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Build or export the PDF again from the current paper.
findings["pdf-number-unmatched"] contains paper_pdf.build_finding(numeral.line, message) if {
	some numeral in key_numbers.unmatched_numerals(_pdf_only_numerals, claim_values.supported_values)
	message := $"{text.show(numeral.text)} in the PDF matches no claim"
}

# A token is an unsigned number with its separators. Tokens are compared because typesetting does not change them.
_token_pattern := `\d+(?:[.,]\d+)*`

_find_tokens(content) := regex.find_n(_token_pattern, content, -1)

_count_tokens(tokens) := {token: count(indexes) |
	some token, indexes in grouping.by_key([[item, i] | some i, item in tokens])
}

_pdf_text := concat("\n", [page.text | some page in paper_pdf.pages])

_normalized_pdf_text := _normalize_numerals(_pdf_text)

# A number in a narrow table cell may wrap, so the tokens on both sides of a line break are also joined.
_pdf_token_counts := _count_tokens(array.concat(_find_tokens(_pdf_text), _wrapped_tokens))

_wrapped_tokens := [token |
	some i, line in paper_pdf.lines
	tail := regex.find_n(`[\d.,]+$`, trim_space(line.text), 1)[0]
	head := regex.find_n(`^[\d.,]+`, trim_space(paper_pdf.lines[i + 1].text), 1)[0]
	some token in _find_tokens($"{tail}{head}")
]

_docx_prose := concat("\n", [paragraph.text | some paragraph in paper.body; not paragraph.toc])

_normalized_docx_prose := _normalize_numerals(_docx_prose)

_docx_token_counts := _count_tokens(_find_tokens(_docx_prose))

# A numeral that is only in an equation is not in the prose, and is skipped because its text may not be extractable.
_is_missing_from_pdf(numeral) if {
	spelling := _normalize_numerals(numeral.text)
	contains(_normalized_docx_prose, spelling)
	not contains(_normalized_pdf_text, spelling)
}

_is_missing_from_pdf(numeral) if {
	token := _find_tokens(numeral.text)[0]
	_docx_token_counts[token] > object.get(_pdf_token_counts, token, 0)
}

# The key numerals in the sentences before the PDF's references that occur nowhere in the Word file.
_pdf_only_numerals := [numeral |
	some numeral in key_numbers.extract_key_numerals(_pdf_sentences)
	not _is_in_docx(_find_tokens(numeral.text)[0])
] if {
	paper.docx_file
	paper_pdf.pages
}

# Other lines may be the labels of a vector figure, which the Word file does not have as text.
_pdf_sentences := [line |
	some line in paper.truncate_at_references(paper_pdf.read_paragraphs(paper_pdf.path))
	not paper_pdf.pages[line.line - 1].garbled
	regex.match(words.prose, line.text)
]

_docx_text := text.nfkc(concat("\n", [content |
	some paragraph in paper.paragraphs
	some content in [replace(paragraph.text, "，", " "), replace(paragraph.marked, "，", " ")]
]))

_docx_tokens contains token if {
	some content in [_docx_text, replace(_docx_text, ",", " ")]
	some token in _find_tokens(content)
}

_docx_aside_text := text.squeeze(concat("|", [aside.text | some aside in paper.docx_file.asides]))

_is_in_docx(token) if token in _docx_tokens

# The text of an equation has no separators between its numbers.
_is_in_docx(token) if contains(_docx_aside_text, token)

# The token is one part of a number that wraps.
_is_in_docx(token) if {
	some whole in _wrapped_tokens
	whole in _docx_tokens
	contains(whole, token)
}

# PDF text has no superscript markers, and may use several characters for a minus sign.
_normalize_numerals(content) := strings.replace_n({"^": "", "−": "-", "‑": "-", "‐": "-"}, text.squeeze(content))
