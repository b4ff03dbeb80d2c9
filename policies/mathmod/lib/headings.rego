# METADATA
# description: >-
#   Finds the references and appendix headings in an array of paragraphs or PDF lines. The results are indexes.
package mathmod.lib.headings

# A table can mention the references, so a match in a cell is used only if there is no other.
references_index(items) := max(outside_tables) if {
	outside_tables := [i | some i in _references_candidates(items); not items[i].cell]
	outside_tables != []
} else := max(_references_candidates(items))

appendix_index(items) := min([i | some i in appendix_candidates(items); i > start]) if start := references_index(items)

# The indexes of all items that look like an appendix heading, including those before the references.
appendix_candidates(items) := [i |
	some i, item in items
	count(item.text) <= 60
	not item.toc
	title := _normalize_title(item.text)
	count(title) <= 20
	regex.match(`^(附录|appendi)`, title)
]

_references_candidates(items) := [i |
	some i, item in items
	count(item.text) <= 60
	not item.toc
	_normalize_title(item.text) in {"参考文献", "references", "bibliography"}
]

_normalize_title(content) := trim_right(
	regex.replace(lower(text.squeeze(content)), $"{_numbering}|{_attributes}", ""),
	":】",
)

_numbering := `^[#【§]*(第?\(?([一二三四五六七八九十]+|\d+(\.\d+)*|[ivx]+)(章|节|部分)?[、.):]*)?`

# Pandoc's heading attributes, such as {-} for an unnumbered heading.
_attributes := `\{[-#.][^{}]*\}$`
