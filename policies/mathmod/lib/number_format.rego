# METADATA
# description: Formats a number with a subset of Python's format specifications, such as .2f, ",.0f", .1% and .3e.
package mathmod.lib.number_format

is_valid_spec(spec) if regex.match(`^(,?\.\d[f%]|\.\de)?$`, spec)

# Rounds the exact decimal value, half away from zero. The empty `spec` keeps every digit.
format_number(value, spec) := json.marshal(value) if {
	spec == ""
} else := sprintf($"%{spec}", [_to_float(value)]) if {
	endswith(spec, "e")
} else := $"{_format_fixed(decimal.product([value, 100]), spec)}%" if {
	endswith(spec, "%")
} else := _format_fixed(value, spec)

# sprintf rejects an integer for the verb %e.
_to_float(value) := json.unmarshal(regex.replace(json.marshal(value), `^-?\d+$`, "${0}.0"))

_format_fixed(value, spec) := concat("", [sign, _group_digits(integer, spec), point, fraction]) if {
	precision := to_number(regex.find_n(`\d`, spec, 1)[0])
	scaled := round(decimal.product([abs(value), to_number($"1e{precision}")]))
	digits := sprintf($"%0{precision + 1}s", [format_int(scaled, 10)])
	integer := substring(digits, 0, count(digits) - precision)
	fraction := trim_prefix(digits, integer)
	point := concat("", ["." | precision > 0])
	sign := concat("", ["-" | value < 0; scaled != 0])
}

_group_digits(digits, spec) := strings.reverse(concat(",", regex.find_n(`\d{1,3}`, strings.reverse(digits), -1))) if {
	startswith(spec, ",")
} else := digits
