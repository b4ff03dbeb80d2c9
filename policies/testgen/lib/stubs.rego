# METADATA
# description: Recognises the functions that have no behaviour to test.
package testgen.lib.stubs

import data.testgen.lib.files
import data.testgen.lib.pytest

# The function at `line_range` of `path` is abstract, or each of its `statement_lines` is a placeholder.
is_stub(path, line_range, _) if {
	some definition in files.read_python(path).value.definitions
	definition.line == line_range[0]
	some decorator in definition.decorators
	regex.match(`^(abstract(class|static)?method|abstractproperty|overload)$`, pytest.last_component(decorator))
}

is_stub(path, _, statement_lines) if {
	lines := files.split_lines(files.read_text(path))
	every line in statement_lines {
		regex.match(_placeholder_pattern, lines[line - 1])
	}
}

_placeholder_pattern := `^\s*((pass|\.\.\.|return NotImplemented)\s*(#.*)?$|raise NotImplementedError\b)`
