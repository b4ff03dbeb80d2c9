# METADATA
# description: Searches files for a paper's numbers, where no claim says which cell supports each.
package mathmod.lib.number_search

import data.mathmod.lib.key_numbers

max_file_bytes := 5242880

# Undefined if the file is too large or unreadable.
read_values(path) := _read_values(path) if workspace.size(path) <= max_file_bytes

# The indexes of the numerals that some value rounds to.
find_matches(numerals, values) := {i | some i, true in decimal.rounded_from(numerals, values, 1e-9)}

# The indexes of the numerals for which `values` is so dense that two wrong last digits match too.
find_chance_matches(numerals, values) := intersection({find_matches(controls, values) |
	some offset in [3, 7]
	controls := [_change_last_digit(numeral, offset) | some numeral in numerals]
})

_read_values(path) := table.numbers(path, "").numbers if {
	table.format(path) != ""
	table.read(path, {"optional": true}).sheets
}

# Commas separate values here, and not thousands.
_read_values(path) := key_numbers.parse_values([replace(text.read(path, {"optional": true}).text, ",", " ")]) if {
	table.format(path) == ""
	text.read(path, {"optional": true}).text
}

_change_last_digit(numeral, offset) := object.union(numeral, {"mantissa": $"{head}{digit}"}) if {
	head := substring(numeral.mantissa, 0, count(numeral.mantissa) - 1)
	digit := (to_number(trim_prefix(numeral.mantissa, head)) + offset) % 10
}
