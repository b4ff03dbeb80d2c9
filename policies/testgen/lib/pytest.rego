# METADATA
# description: Collects the tests of a file as pytest does, and parses pytest's JUnit report.
package testgen.lib.pytest

# The tests of a Python document, as {index, classes, name, case_id, definition}.
collect_tests(doc) := [{
	"index": i,
	"classes": definition.scope,
	"name": definition.name,
	"case_id": _parse_case_id(definition),
	"definition": definition,
} |
	some i, definition in doc.value.definitions
	definition.kind == "function"
	startswith(definition.name, "test")
	not definition.in_function
	not "fixture" in {last_component(decorator) | some decorator in definition.decorators}
	{class | some class in definition.scope; not startswith(class, "Test")} - case_classes == set()
] if {
	case_classes := _test_case_classes(doc.value.definitions)
}

last_component(dotted_name) := array.reverse(split(dotted_name, "."))[0]

module_name(test_file) := trim_suffix(filepath.base(test_file), ".py")

# A case's `test_name` refers to `test`, which is a collected test or the result of identify_test.
is_name_of_test(test_name, test, test_file) if {
	parts := array.reverse(regex.split(`::|\.`, split(test_name, "[")[0]))
	parts[0] == test.name
	_is_in_class(array.slice(parts, 1, 2), test.classes, test_file)
}

# Converts each testcase element of a JUnit document to an item of a run result's `tests`.
parse_junit(junit) := [_parse_testcase(element) |
	walk(junit.value, [_, element])
	element.name == "testcase"
	element.attributes
]

# The test that a JUnit `entry` belongs to, as {classes, name}. It is undefined if that is not in `test_file`.
identify_test(entry, test_file) := {"classes": classes, "name": split(entry.name, "[")[0]} if {
	is_string(entry.name)
	parts := array.reverse(split($".{entry.classname}.", $".{module_name(test_file)}."))
	count(parts) > 1
	classes := [class | some class in split(parts[0], "."); class != ""]
}

# The names of the classes that derive from TestCase, directly or within the file.
_test_case_classes(definitions) := graph.reachable(subclasses, roots) if {
	classes := [definition | some definition in definitions; definition.kind == "class"]
	subclasses := {base.name: {definition.name | some definition in classes; base.name in definition.bases} |
		some base in classes
	}
	roots := {definition.name | some definition in classes; some base in definition.bases; endswith(base, "TestCase")}
}

_parse_case_id(definition) := array.reverse(ids)[0] if {
	pattern := `^#\s*CASE_ID\s*:\s*([A-Za-z0-9_-]+)`
	ids := [regex.find_all_string_submatch_n(pattern, comment, 1)[0][1] | some comment in definition.comments]
	ids != []
} else := null

_is_in_class([], _, _)

# The qualifier may be the file name instead of a class.
_is_in_class([qualifier], _, test_file) if qualifier in {"py", module_name(test_file)}

_is_in_class([qualifier], classes, _) if array.reverse(classes)[0] == qualifier

_parse_testcase(element) := object.union(
	{
		"classname": object.get(element.attributes, "classname", ""),
		"name": object.get(element.attributes, "name", ""),
		"duration_s": _parse_seconds(object.get(element.attributes, "time", "")),
	},
	_parse_outcome(element.children),
)

_parse_seconds(value) := to_number(value) if {
	regex.match(`^(0|[1-9]\d{0,9})(\.\d{1,20})?$`, value)
} else := 0

_parse_outcome(children) := _build_failure(child, "failed", "AssertionError") if {
	child := [element | some element in children; element.name == "failure"][0]
} else := _build_failure(child, "error", "Error") if {
	child := [element | some element in children; element.name == "error"][0]
} else := {"status": "skipped", "failure_type": null, "traceback": null} if {
	some child in children
	child.name == "skipped"
} else := {"status": "passed", "failure_type": null, "traceback": null}

_build_failure(child, status, default_type) := {
	"status": status,
	"failure_type": _parse_exception_type(object.get(child.attributes, "message", ""), default_type),
	"traceback": child.text,
}

_parse_exception_type(message, default_type) := name if {
	pattern := `^(?:failed on (?:setup|teardown) with ")?([\pL_][\pL\pN_]*(?:\.[\pL\pN_]+)*)(?::|"?$)`
	[[_, name]] := regex.find_all_string_submatch_n(pattern, message, 1)
} else := default_type
