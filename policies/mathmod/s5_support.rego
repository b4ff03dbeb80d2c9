package mathmod.s5

import data.mathmod.lib.claims
import data.mathmod.lib.derivations
import data.mathmod.lib.key_numbers
import data.mathmod.lib.source_values

# METADATA
# title: A given value occurs in its source
# description: The input file, or the text of the assumption, does not contain the value.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: >-
#     Copy the value as its source states it. Register a converted or computed value as a derivation, and a chosen one
#     as an assumption whose text states it.
findings["given-not-in-source"] contains claims.build_finding(i, "value", message) if {
	some i, claim in _givens
	source := _given_sources[claim.source]
	not _is_stated_in(claim.value, source)
	message := $"{_format_claim(i)} says {text.show(claim.value)}, which does not occur in {claim.source}"
}

# METADATA
# title: The source of a given value can be searched
# description: The source is a scan, a picture or a binary file.
# custom:
#   strength: SHOULD
#   source: mathmod-pipeline
#   fix: Compare the value with its source by hand, or ingest a text version of the source and cite that.
findings["given-unchecked"] contains claims.build_finding(i, "source", message) if {
	some i, claim in _givens
	not _given_sources[claim.source]
	message := $"{_format_claim(i)} was not looked up, because {claim.source} has no extractable text"
}

# METADATA
# scope: document
# title: A derivation's value is recomputed
# description: >-
#   The formula fails, does not depend on the claims in "from", or has another result. Or there is no formula, and the
#   value is not an elementary operation on those claims.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: >-
#     Give a CEL "formula" over the ids in "from", such as "(R2 - R1) / R1 * 100.0", and its result as the value.
#     Every number is a double, so write 100.0 for 100.
findings["derivation-value"] contains claims.build_finding(i, "formula", $"{_format_claim(i)} {error}") if {
	some i, claim in derivations.checkable
	is_string(claim.formula)
	error := _formula_error(claim, derivations.evaluate_formula(claim))
}

findings["derivation-value"] contains claims.build_finding(i, "value", message) if {
	some i, claim in derivations.checkable
	object.get(claim, "formula", null) == null
	not derivations.is_elementary(claim)
	message := $"{_format_claim(i)} has no formula that derives {text.show(claim.value)} from {concat(", ", claim.from)}"
}

_formula_error(_, result) := $"has a formula that cannot be evaluated: {result.error}" if result.error

_formula_error(claim, result) := $"says {text.show(claim.value)}, but its formula gives {text.show(actual)}" if {
	actual := result.value
	not derivations.is_value_of(claim, actual)
} else := $"has a formula that does not depend on {concat(", ", claim.from)}" if {
	not result.error
	derivations.is_constant(claim)
}

# The given claims whose source resolves, by index.
_givens[i] := claim if {
	some i, claim in claims.filter_by_type({"given"})
	not claim.source in _probe_ids
	not _unresolved_reason("source", claim.source)
}

_given_sources[source] := source_values.read_source(source) if {
	some source in {claim.source | some claim in _givens}
}

_is_stated_in(value, source) if _has_number(source, value)

_is_stated_in(value, source) if {
	is_string(value)
	numerals := key_numbers.parse_numerals([value])
	numerals != []
	every numeral in numerals {
		_has_any_number(source, numeral.values)
	}
}

_is_stated_in(value, source) if {
	is_string(value)
	key_numbers.parse_numerals([value]) == []
	contains(text.squeeze(source.text), text.squeeze(value))
}

_has_any_number(source, candidates) if {
	some candidate in candidates
	_has_number(source, candidate)
}

# The comparison allows for the binary rounding of a workbook's cells, and no more.
_has_number(source, number) if {
	is_number(number)
	some stated in source.values
	abs(stated - number) <= abs(number) * 1e-12
}
