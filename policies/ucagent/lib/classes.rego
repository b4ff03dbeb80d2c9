# METADATA
# description: Static analysis of a folded reference to a Python class.
package ucagent.lib.classes

import data.ucagent.lib.project

extract_short_name(class) := regex.replace(class.name, `^.*\.`, "")

# True if class or one of its ancestors has a qualified name that starts with prefix.
has_ancestor(class, prefix) if {
	some ancestor in python.ancestry(project.roots, class)
	startswith(ancestor.name, prefix)
}

# True if the whole ancestry of class is resolved, and no qualified name in it starts with prefix.
has_no_ancestor(class, prefix) if {
	class.definition.kind == "class"
	every ancestor in python.ancestry(project.roots, class) {
		not startswith(ancestor.name, prefix)
		_is_resolved(ancestor)
	}
}

_is_resolved(class) if class.definition

_is_resolved(class) if class.name in {"builtins.object", "abc.ABC", "pydantic.BaseModel"}
