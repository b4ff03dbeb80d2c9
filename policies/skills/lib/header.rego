# METADATA
# description: Parses the front matter of a skill or an agent as hosts do.
package skills.lib.header

import data.lib.frontmatter

# Parses the front matter of `markdown_doc`. With `lenient`, invalid YAML is retried with its values quoted.
# The result's `state` is one of:
#   - "absent" or "unclosed", with no other field;
#   - "invalid", with the text as `block` and its parse result as `doc`;
#   - "valid", with `block`, `doc`, `fields`, and `repaired`, which is true if only the retry succeeded.
parse(markdown_doc, _) := {"state": state} if {
	state := markdown_doc.value.front_matter.state
	state != "closed"
}

parse(markdown_doc, lenient) := _parse_block(markdown_doc, markdown_doc.value.front_matter.text, lenient) if {
	markdown_doc.value.front_matter.state == "closed"
}

# Leniently parses the front matter of a file that may not be a skill or an agent, so read errors are not reported.
parse_candidate(path) := parse(markdown_doc, true) if {
	markdown_doc := workspace.read_with(path, {"format": "markdown", "encoding": "lossy", "optional": true})
}

# The trimmed value of `field`. It is "" if the field is absent or null, and undefined for a list or a mapping.
field_text(front_matter, field) := _trim_scalar(object.get(front_matter.fields, field, null))

# The finding for invalid front matter. Its message starts with `prefix`.
build_parse_finding(front_matter, prefix) := result if {
	front_matter.state == "invalid"
	result := frontmatter.build_parse_finding(front_matter.doc, front_matter.block, prefix)
}

_trim_scalar(null) := ""

_trim_scalar(value) := trim_space(value) if is_string(value)

_parse_block(markdown_doc, block, lenient) := front_matter if {
	front_matter := _parse_mapping(markdown_doc, block, false)
} else := front_matter if {
	lenient
	repaired_block := concat("\n", [_repair_line(line) | some line in split(block, "\n")])
	front_matter := _parse_mapping(markdown_doc, repaired_block, true)
} else := {"state": "invalid", "doc": frontmatter.parse(markdown_doc, block), "block": block}

# Undefined unless `block` is a mapping or is empty.
_parse_mapping(markdown_doc, block, repaired) := front_matter if {
	doc := frontmatter.parse(markdown_doc, block)
	fields := frontmatter.fields(doc)
	front_matter := {"state": "valid", "doc": doc, "block": block, "fields": fields, "repaired": repaired}
}

# Claude Code reads the value of a line that is invalid YAML as a literal string.
_repair_line(line) := $"{key}: '{replace(value, "'", "''")}'" if {
	[[_, key, value]] := regex.find_all_string_submatch_n(`^([\pL\pN_][^:]*):[ \t]+(.*\S)`, line, 1)
	document.parse(line, {"format": "yaml"}).error
} else := line
