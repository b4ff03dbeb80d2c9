# METADATA
# description: The FG, FC and CK tags of an output tree's contracts.
package ucagent.lib.labels

import data.ucagent.lib.output_tree

# The tags of each contract in order, as {name, level, parents, path, line, column}. A missing parent is "".
tags[doc.path] := _parse_tags(doc) if some doc in output_tree.contracts

# True if every contract is readable. Otherwise no label can be reported as unknown.
is_complete if {
	every doc in output_tree.contracts {
		not doc.error
	}
}

names contains [tag.level, tag.name] if {
	some contract_tags in tags
	some tag in contract_tags
}

label_paths contains build_label_path(tag) if {
	some contract_tags in tags
	some tag in contract_tags
}

build_label_path(tag) := array.concat(tag.parents, [tag.name])

_parse_tags(doc) := [tag |
	flat_tags := [_build_tag(doc.path, match) | some match in text.matches(`<(FG|FC|CK)-[^<>*\n]+>`, doc.value)]
	some group in _split_sections(flat_tags, "FG")
	some function in _split_sections(group.tags, "FC")
	some flat_tag in function.tags
	parents := {"FG": [], "FC": [group.name], "CK": [group.name, function.name]}[flat_tag.level]
	tag := object.union(flat_tag, {"parents": parents})
]

# UCAgent removes whitespace from a tag. A backslash is a Markdown escape.
_build_tag(path, match) := {
	"name": regex.replace(match.text, `[<>\\\s\p{Z}]`, ""),
	"level": substring(match.text, 1, 2),
	"path": path,
	"line": match.line,
	"column": match.column,
}

# Splits flat_tags before each tag of level. The section before the first such tag is named "".
_split_sections(flat_tags, level) := [section |
	starts := [i | some i, tag in flat_tags; tag.level == level]
	ends := array.concat(starts, [count(flat_tags)])
	section_names := array.concat([""], [flat_tags[i].name | some i in starts])
	some k, start in array.concat([0], starts)
	section := {"name": section_names[k], "tags": array.slice(flat_tags, start, ends[k])}
]
