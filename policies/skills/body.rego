package skills.body

import data.lib.finding
import data.library.skills.hosts
import data.skills.lib.documents
import data.skills.lib.entry

# METADATA
# title: The entry file has at most 500 lines
# description: A host loads the whole file whenever the skill is used.
# custom:
#   strength: SHOULD
#   source: agent-skills-spec
#   fix: Move detail into files under references/, and link to them.
findings["too-long"] contains entry.in_file(message) if {
	line_count := entry.doc.value.line_count
	line_count > hosts.max_entry_lines
	message := $"the file has {line_count} lines; the limit is {hosts.max_entry_lines}"
}

# METADATA
# title: Every fenced block in the entry file is closed
# description: >-
#   A block is still open at the end of the file, so the text after it is rendered as code.
#   A block that contains another block needs a longer fence than the inner one.
# custom:
#   strength: SHOULD
#   source: agent-skills-spec
#   fix: Close the block, or give the block around it a longer fence.
findings["unclosed-fence"] contains finding.at(entry.doc, ["fences", i], "this fenced block is never closed") if {
	some i, fence in entry.doc.value.fences
	fence.unclosed
}

# METADATA
# title: JSON and YAML blocks parse
# description: >-
#   A `json`, `yaml` or `yml` block in any Markdown file of the skill has a syntax error. Duplicate keys,
#   unknown tags, multiple YAML documents and JSON Lines are allowed. Pseudocode is not checked: a block
#   with an ellipsis, a template, a placeholder in `<>`, a backtick, a `//` or `/*` comment or an
#   `argument-hint:`; JSON that starts with neither `{` nor `[`; and YAML that starts with `---`.
# custom:
#   strength: SHOULD
#   source: agent-skills-spec
#   fix: Correct the block, since an agent will copy it.
findings["fence-syntax"] contains finding.with_fix(result, $"Correct line {fence.error.line}.") if {
	some file in documents.markdown_files
	some fence in commonmark.malformed_fences(file.doc, {"json": "json", "yaml": "yaml", "yml": "yaml"})
	not _is_pseudocode(fence.text, fence.format)
	result := finding.at(file.doc, ["fences", fence.index], $"this block is {fence.error.message}")
}

_is_pseudocode(block, _) if regex.match(`\.\.\.|…|\{\{|\$\{|/\*|\x60|argument-hint:|<\pL|(^|\s)//`, block)

_is_pseudocode(block, "json") if not regex.match(`^\s*[{\[]`, block)

_is_pseudocode(block, "yaml") if startswith(trim_space(block), "---")
