# METADATA
# description: The numeric values that the claims and the problem statement support.
package mathmod.lib.claim_values

import data.lib.paths
import data.mathmod.lib.claims
import data.mathmod.lib.documents
import data.mathmod.lib.key_numbers
import data.mathmod.lib.paper
import data.mathmod.lib.project
import data.mathmod.lib.source_values
import data.mathmod.lib.values

# A table claim with at most this many distinct numbers supports all of them.
max_small_range := 30

# Undefined unless the claim registry and the problem card are valid.
supported_values := array.flatten([
	[value | some value in _scalar_values; is_number(value)],
	key_numbers.parse_values([value | some value in _scalar_values; is_string(value)]),
	key_numbers.parse_values([project.team_number | project.team_number]),
	source_values.statement_values,
	array.flatten([_select_supported(path, range, result.numbers) | some [path, range], result in _range_results]),
]) if {
	claims.doc
	documents.read_valid("problem_card")
}

# The result of table.numbers for each table claim whose file exists, by claim index.
table_results[i] := result if {
	some key, result in _range_results
	some i in _claims_by_range[key]
}

# The numbers of some table claim are unavailable. Another rule reports the cause.
is_partial if {
	some i, _ in claims.filter_by_type({"table"})
	not _has_table_numbers(i)
}

_has_table_numbers(index) if {
	table_results[index].numbers
	not table_results[index].fault
}

_scalar_values := [claim.value | some claim in claims.filter_by_type(claims.cell_types | {"derivation", "given"})]

_claims_by_range[[paths.clean(claim.artifact), values.field_or_default(claim, "range", "")]] contains i if {
	some i, claim in claims.filter_by_type({"table"})
}

_range_results[[path, range]] := table.numbers(path, range) if {
	some [path, range], _ in _claims_by_range
	claims.is_readable(path)
}

# A large range contains nearly any invented number, so it supports only what the paper's tables show of it.
_select_supported(_, _, range_values) := range_values if count(range_values) <= max_small_range

_select_supported(path, range, range_values) := range_values if {
	count(range_values) > max_small_range
	every value in range_values {
		value in _shown_values
	}
} else := [value |
	some i, true in table.excerpted(path, range, _shown_numerals)
	some value in _shown_numerals[i].values
] if {
	count(range_values) > max_small_range
}

default _shown_numerals := []

_shown_numerals := key_numbers.extract_cell_numerals(paper.paragraphs)

_shown_values contains value if {
	some numeral in _shown_numerals
	some value in numeral.values
}
