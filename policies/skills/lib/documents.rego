# METADATA
# description: The Markdown documents that belong to a skill.
package skills.lib.documents

import data.lib.paths
import data.skills.lib.entry

# An array of {doc, directory}, with the entry file first. `directory` is the document's parent before symlinks
# are resolved.
markdown_files := array.concat([{"doc": entry.doc, "directory": input.subject.path}], _supporting_files)

# Only the entry file must be UTF-8. Hosts pass the other files to the model without decoding them strictly.
_supporting_files := [{"doc": doc, "directory": filepath.dir(file.path)} |
	some file in workspace.find(input.subject.path, "**/*.[Mm][Dd]")
	file.kind == "file"
	file.real != input.subject.file
	not _is_excluded(file)
	doc := workspace.read_with(file.real, {"format": "markdown", "encoding": "lossy", "opaque": true})
]

# The file belongs to a nested skill, or is the entry file of a sample.
_is_excluded(file) if {
	count(input.subject.foreign) > 0
	some path in {file.path, file.real}
	paths.is_under(path, input.subject.foreign)
}
