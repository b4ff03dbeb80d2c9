package lib.frontmatter_test

import data.lib.frontmatter

_parse_markdown(content) := document.parse(content, {"format": "markdown", "path": "a.md"})

_parse_block(block) := frontmatter.parse({"path": "a.md"}, block)

_build_finding(block) := frontmatter.build_parse_finding(_parse_block(block), block, "invalid")

test_parse_keeps_scalars_as_strings if _parse_block("a: 2048\nb: true").value == {"a": "2048", "b": "true"}

test_parse_typed_keeps_scalar_types if {
	frontmatter.parse_typed(_parse_markdown("---\na: 2048\nb: true\n---\n")).value == {"a": 2048, "b": true}
}

test_fields_requires_a_mapping_or_an_empty_block if {
	frontmatter.fields(_parse_block("a: b")) == {"a": "b"}
	frontmatter.fields(_parse_block("")) == {}
	not frontmatter.fields(_parse_block("- a"))
	not frontmatter.fields(_parse_block("a: ["))
}

test_absent_and_unclosed_blocks_have_messages if {
	frontmatter.format_missing_block(_parse_markdown("# Title\n")) == `line 1 must be "---", not "# Title"`
	frontmatter.format_missing_block(_parse_markdown("---\na: b\n")) == "the front matter is never closed"
	not frontmatter.format_missing_block(_parse_markdown("---\n---\n"))
}

test_an_unquoted_colon_is_explained_at_its_line_in_the_file if {
	result := _build_finding("a: b\nc: Use when: asked")
	[result.path, result.line] == ["a.md", 3]
	result.message == `invalid: the value of c holds ": ", so quote it`
}

test_other_parse_errors_keep_the_parser_message if {
	_build_finding("a: [").message == $"invalid: {_parse_block("a: [").error.message}"
}

test_only_a_mapping_has_no_finding if {
	_build_finding("- a").message == "invalid: it is a list, not a mapping of fields"
	not _build_finding("a: b")
}
