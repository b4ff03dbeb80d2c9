# METADATA
# description: Rewrites pandoc's equations in the copy of the Word file that LibreOffice converts to PDF.
package mathmod.lib.equation_export

rewrite_equations(xml) := _quote_operators(_reorder_delimiters(xml))

# LibreOffice ignores an endChr that precedes sepChr, and so closes every delimiter with ")".
_reorder_delimiters(xml) := regex.replace(xml, `(<m:endChr [^>]*>)(<m:sepChr [^>]*>)`, "${2}${1}")

# LibreOffice parses an upright run as its own formula syntax, in which "|" means "or", and an unpaired bracket or an
# operator without an operand is an error. It shows normal text unchanged, except for braces.
_quote_operators(xml) := regex.replace(
	xml,
	`<m:rPr><m:sty m:val="p" ?/></m:rPr>(<m:t>[^<"\\{}]*</m:t>)`,
	"<m:rPr><m:nor/></m:rPr>${1}",
)
