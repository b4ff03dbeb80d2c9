package mathmod.lib.number_format_test

import data.mathmod.lib.number_format

test_format_number[expected] if {
	some [value, spec, expected] in [
		[1234.5, "", "1234.5"],
		[8, ".2f", "8.00"],
		[2.675, ".2f", "2.68"],
		[-1234567.5, ",.0f", "-1,234,568"],
		[-0.004, ".2f", "0.00"],
		[0.05, ".3f", "0.050"],
		[0.91347, ".1%", "91.3%"],
		[12000, ".1e", "1.2e+04"],
		[1.5e-7, ".8f", "0.00000015"],
	]
	number_format.format_number(value, spec) == expected
}
