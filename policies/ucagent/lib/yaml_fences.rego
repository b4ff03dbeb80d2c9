# METADATA
# description: Checks the fenced YAML blocks of a Markdown document.
package ucagent.lib.yaml_fences

import data.lib.finding

# Returns a finding for each block that is not valid YAML. A document that is not UTF-8 is decoded lossily.
check_blocks(path) := {result |
	doc := workspace.read_with(path, {"format": "markdown", "encoding": "lossy"})
	some i, fence in doc.value.fences
	lower(fence.language) in {"yaml", "yml"}
	error := _find_syntax_error(fence.text)
	fence_start := document.place(doc, ["fences", i])
	result := finding.at_place(_locate_error(error, fence_start, fence.text), $"this block is {error.message}")
}

# Only syntax is checked, so tags and duplicate keys pass. syntax_only also accepts an alias without an anchor, so a
# second parse detects that.
_find_syntax_error(block) := error if {
	error := document.parse(block, {"format": "yaml", "syntax_only": true}).error
} else := error if {
	contains(block, "*")
	error := document.parse(block, {"format": "yaml", "stream": true}).error
	contains(error.message, "unknown anchor")
}

# Maps the position of error to the document. The lines of block exclude the fence's indentation, and the parser may
# report a line past the end of block.
_locate_error(error, fence_start, block) := {
	"path": fence_start.path,
	"line": fence_start.line + min([error.line, count(split(trim_suffix(block, "\n"), "\n"))]),
	"column": (fence_start.column + error.column) - 1,
}
