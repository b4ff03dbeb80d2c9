package lib.markdown_test

import data.lib.markdown

test_document_omits_empty_blocks if markdown.format_document(["# A", "", "b"]) == "# A\n\nb\n"

test_inline_formats_each_type if {
	markdown.format_inline({"code": "a*b"}) == "`a*b`"
	markdown.format_inline(["a*", 2]) == `a\*, 2`
	markdown.format_inline(null) == ""
}

test_inline_escapes_only_markup if {
	markdown.format_inline("<b>_a_</b>\n[c]") == `\<b\>\_a\_\</b\> \[c\]`
	markdown.format_inline("row_count <= 3") == "row_count <= 3"
}

test_code_span_can_contain_backticks if {
	markdown.format_code_span("a`b") == "`` a`b ``"
	markdown.format_code_span("") == "`  `"
}

test_code_block_fence_is_longer_than_any_in_the_content if {
	markdown.format_code_block("a\tb\u0007") == "```\na\tb\ufffd\n```"
	markdown.format_code_block("```") == "````\n```\n````"
}

test_code_block_requires_a_non_empty_string if {
	markdown.format_code_block("") == ""
	markdown.format_code_block(null) == ""
}

test_list_items_are_not_escaped if markdown.format_list(["*a*", "b"]) == "- *a*\n- b"

test_table_escapes_pipes if {
	markdown.format_table(["A", "B"], [["a|b", {"code": "c"}]]) == "| A | B |\n| --- | --- |\n| a\\|b | `c` |"
}

test_table_without_rows_is_empty if markdown.format_table(["A"], []) == ""
