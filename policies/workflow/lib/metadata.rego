# METADATA
# description: Reads the front matter of a skill or an agent. Front matter that does not parse has no fields.
package workflow.lib.metadata

import data.lib.frontmatter

# Returns a document whose value is an object.
read_front_matter(file) := doc if {
	markdown_doc := workspace.read_with(file, {"format": "markdown", "encoding": "lossy"})
	markdown_doc.value.front_matter.state == "closed"
	doc := frontmatter.parse(markdown_doc, markdown_doc.value.front_matter.text)
	is_object(doc.value)
} else := {"value": {}}

# `value` is a list of names, or one string of whitespace-separated names.
parse_names(value) := regex.find_n(`\S+`, value, -1) if {
	is_string(value)
} else := value if {
	value != null
}
