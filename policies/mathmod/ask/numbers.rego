package mathmod.ask.numbers

import data.lib.refusal as refusals
import data.mathmod.lib.claim_values
import data.mathmod.lib.documents
import data.mathmod.lib.key_numbers
import data.mathmod.lib.paper
import data.mathmod.lib.paper_pdf
import data.mathmod.lib.project_files

refusal := refusals.build("VALUES_INVALID", $"{text.show(item)} in --values is not a number") if {
	item := [arg | some arg in _value_args; not regex.match(`^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d{1,3})?$`, arg)][0]
} else := refusals.build("ARTIFACT_CORRUPT", $"{error}; without it, give --values") if {
	not input.flags.values
	error := [documents.format_load_error(name) | some name in ["claim_registry", "problem_card"]][0]
} else := refusals.build("UNREADABLE", "the PDF has no text: it is a scan, or needs a password") if {
	_is_pdf
	every paragraph in _paragraphs {
		trim_space(paragraph.text) == ""
	}
}

answer := {
	"numbers": [numeral.text | some numeral in numerals],
	"unmatched": [numeral.text | some numeral in unmatched],
	"total": count(numerals),
	"matched": matched,
	"pass": key_numbers.is_covered(matched, count(numerals)),
} if {
	numerals := key_numbers.extract_key_numerals(paper.truncate_at_references(_paragraphs))
	unmatched := key_numbers.unmatched_numerals(numerals, _values)
	matched := count(numerals) - count(unmatched)
}

_paragraphs := paper_pdf.read_paragraphs(input.flags.file) if {
	_is_pdf
} else := paper.read_paragraphs(input.flags.file) if {
	not _is_pdf
}

_is_pdf if project_files.file_extension(input.flags.file) == "pdf"

_value_args := [item | some raw in split(text.nfkc(input.flags.values), ","); item := trim_space(raw); item != ""]

_values := key_numbers.parse_values([_normalize_decimal_point(item) | some item in _value_args]) if input.flags.values

_values := claim_values.supported_values if not input.flags.values

# The numeral parser requires a digit on both sides of a decimal point: ".5" becomes "0.5", and "5." becomes "5".
_normalize_decimal_point(item) := regex.replace(regex.replace(item, `^([+-]?)\.`, "${1}0."), `\.([eE]|$)`, "$1")
