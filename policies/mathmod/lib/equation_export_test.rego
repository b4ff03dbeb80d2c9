package mathmod.lib.equation_export_test

import data.mathmod.lib.equation_export

test_end_delimiter_follows_separator if {
	rewritten := equation_export.rewrite_equations(`<m:endChr m:val="|" /><m:sepChr m:val="" />`)
	rewritten == `<m:sepChr m:val="" /><m:endChr m:val="|" />`
}

test_operator_becomes_normal_text if {
	rewritten := equation_export.rewrite_equations(`<m:rPr><m:sty m:val="p" /></m:rPr><m:t>|</m:t><m:t>x</m:t>`)
	rewritten == `<m:rPr><m:nor/></m:rPr><m:t>|</m:t><m:t>x</m:t>`
}
