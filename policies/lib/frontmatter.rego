# METADATA
# description: Parses the YAML front matter of a Markdown document. It starts on line 2, after the opening "---".
package lib.frontmatter

import data.lib.finding

# Parses `block`, the front matter text of `markdown_doc`, which the caller may have repaired.
# Numbers and booleans are parsed as strings, so `name: 2048` is "2048".
parse(markdown_doc, block) := document.parse(block, {
	"format": "yaml",
	"scalars_as_text": true,
	"path": markdown_doc.path,
	"line": 2,
})

# Parses the front matter of `markdown_doc` with YAML's own scalar types.
parse_typed(markdown_doc) := document.parse(markdown_doc.value.front_matter.text, {
	"format": "yaml",
	"path": markdown_doc.path,
	"line": 2,
})

# The fields of parsed front matter. It is {} for an empty block, and undefined for a list, a scalar or a parse error.
fields(doc) := {} if doc.value == null

fields(doc) := doc.value if is_object(doc.value)

# The message for front matter that is absent or unclosed. It is undefined for a closed block.
format_missing_block(markdown_doc) := $"line 1 must be \"---\", not {text.show(first_line)}" if {
	markdown_doc.value.front_matter.state == "absent"
	first_line := markdown_doc.value.front_matter.opening
}

format_missing_block(markdown_doc) := "the front matter is never closed" if {
	markdown_doc.value.front_matter.state == "unclosed"
}

# The finding for a `doc`, parsed from `block`, that has a parse error or is not a mapping.
# Its message starts with `prefix`.
build_parse_finding(doc, block, prefix) := finding.at_place(doc.error, $"{prefix}: {_format_cause(doc.error, block)}")

build_parse_finding(doc, _, prefix) := finding.at(doc, [], message) if {
	not is_object(doc.value)
	message := $"{prefix}: it is {text.show(doc.value)}, not a mapping of fields"
}

# An unquoted value that contains ": " is the most common error, and the parser's message does not explain it.
_format_cause(error, block) := $"the value of {key} holds \": \", so quote it" if {
	line := split(block, "\n")[error.line - 2]
	[[_, key]] := regex.find_all_string_submatch_n(`^\s*([\w-]+):[ \t]+[^\s"'\[{|>].*:(?:[ \t]|$)`, line, 1)
} else := error.message
