# METADATA
# description: Recomputes the values of derivation claims.
package mathmod.lib.derivations

import data.lib.paths
import data.mathmod.lib.claim_values
import data.mathmod.lib.claims
import data.mathmod.lib.key_numbers
import data.mathmod.lib.values

# The derivations that have a value and whose sources all resolve, by index. Other rules report unresolved sources.
checkable[i] := claim if {
	not claim_values.is_partial
	some i, claim in claims.filter_by_type({"derivation"})
	claim.value != null
	every id in claim.from {
		_claims_by_id[id]
	}
}

# The result of cel.evaluate for the claim's formula: {value} or {error}.
evaluate_formula(claim) := _evaluate_transformed(claim, 1, 0)

# The formula has the same result for very different operands, so its value is typed in.
is_constant(claim) if {
	result := evaluate_formula(claim)
	every scale in [-3, 7] {
		_evaluate_transformed(claim, scale, 1000) == result
	}
}

# The claim's value is `result`, or a rounding of it.
is_value_of(claim, result) if _is_rounding_of_any(claim.value, [result | is_number(result)])

is_value_of(claim, result) if text.squeeze($"{claim.value}") == text.squeeze($"{result}")

# The claim's value is one elementary operation on its sources, and so needs no formula.
is_elementary(claim) if {
	scalars := [value | some id in claim.from; value := _claims_by_id[id].value; is_number(value)]
	columns := [column | some id in claim.from; some column in _read_small_columns(_claims_by_id[id])]
	results := [result | some series in array.concat([scalars], columns); some result in _summarize(series)]
	_is_rounding_of_any(claim.value, array.concat(results, _compare_pair(scalars)))
}

_claims_by_id[id] := [claim | some claim in claims.entries; claim.id == id][0] if {
	some id in {source | some claim in claims.filter_by_type({"derivation"}); some source in claim.from}
}

_is_rounding_of_any(value, results) if {
	numerals := key_numbers.parse_numerals([$"{value}"])
	count(numerals) == 1
	key_numbers.unmatched_numerals(numerals, results) == []
}

_summarize(series) := [total, total / count(series), min(series), max(series), count(series)] if {
	series != []
	total := decimal.balance(series, [])
}

default _compare_pair(_) := []

_compare_pair([a, b]) := array.concat([a - b, a * b], [ratio |
	some [other, denominator] in [[a, b], [b, a]]
	denominator != 0
	some numerator in [other, other - denominator]
	some factor in [1, 100]
	ratio := (factor * numerator) / denominator
])

_read_small_columns(claim) := [column |
	rows := _read_rows(claim)
	count(array.flatten(rows)) <= 2 * claim_values.max_small_range
	some index in numbers.range(0, max([count(row) | some row in rows]) - 1)
	column := [row[index] | some row in rows; is_number(row[index])]
]

_read_rows(claim) := table.rows(paths.clean(claim.artifact), values.field_or_default(claim, "range", "")).rows if {
	claim.type == "table"
}

# Evaluates the formula with the i-th operand x replaced by scale * x + offset * (i + 1).
_evaluate_transformed(claim, scale, offset) := cel.evaluate(claim.formula, bindings) if {
	operands := {id: _transform_operand(_claims_by_id[id], scale, offset * (i + 1)) |
		some i, id in sort({source | some source in claim.from})
	}
	bindings := object.union({"claims": operands}, operands)
}

# A transformed table also repeats its first row, which changes a count of rows.
_transform_operand(claim, scale, offset) := [cells |
	some row in array.concat(rows, [rows[0] | offset != 0])
	cells := [_transform_scalar(cell, scale, offset) | some cell in row]
] if {
	rows := _read_rows(claim)
} else := _transform_scalar(claim.value, scale, offset)

# CEL receives an integer literal as an int, which truncates in a division, so an exponent is appended to it.
_transform_scalar(value, scale, offset) := json.unmarshal(regex.replace($"{number}", `^-?\d+$`, "${0}e0")) if {
	is_number(value)
	number := decimal.balance([decimal.product([value, scale]), offset], [])
} else := $"{value}{offset}" if {
	is_string(value)
	offset != 0
} else := value
