# METADATA
# description: The tests of the source file input.item, and their outcomes.
package testgen.lib.suite

import data.testgen.lib.files
import data.testgen.lib.pytest
import data.testgen.lib.shards
import data.testgen.lib.source

doc := files.read_python(source.entry.test_path)

tests := pytest.collect_tests(doc)

# The tests that the test_name of `case` refers to.
find_tests(case) := [test |
	some test in object.get(_tests_by_name, _test_function_name(case), [])
	_is_case_of_test(case, test)
] if {
	tests
}

# It is undefined if there are no test results.
lookup_outcome(test) := _combine_statuses(object.get(_statuses_by_test, _test_key(test), set())) if _result_entries

# The names of the failed tests that no case explains. Without a state shard, that is all of them.
unclassified_failures contains test.name if {
	explaining_cases := [item.case | some item in source.cases]
	some test, _ in _statuses_by_test
	lookup_outcome(test) == "failed"
	every case in explaining_cases {
		not _is_failure_explained(case, test)
	}
}

open_failures contains name if {
	source.cases
	some name in unclassified_failures
}

# `test` asserts something, itself or in a function of the test file that it calls.
has_assertion(test) if _is_asserting(test.definition)

has_assertion(test) if {
	some name in graph.reachable(_call_graph, _called_names(test.definition))
	name in _asserting_names
}

default shortfalls := ["no passing test asserts anything"]

shortfalls := [] if {
	some test in tests
	lookup_outcome(test) == "passed"
	has_assertion(test)
}

_is_asserting(definition) if definition.asserts

_is_asserting(definition) if {
	some name in _called_names(definition)
	regex.match(`^(assert.*|raises|warns|deprecated_call|fail)$`, name)
}

_called_names(definition) := {pytest.last_component(call) | some call in definition.calls}

_call_graph := grouping.by_key([[definition.name, name] |
	some definition in doc.value.definitions
	some name in (_called_names(definition) | {definition.name})
])

_asserting_names contains definition.name if {
	some definition in doc.value.definitions
	definition.kind == "function"
	_is_asserting(definition)
}

_result_entries := pytest.parse_junit(junit) if {
	junit := files.read_document(source.raw_paths.junit, "xml")
	junit.id
} else := source.run_result.value.tests if {
	source.has_only_run_result
	is_array(source.run_result.value.tests)
} else := [] if {
	source.has_run_failed
	not files.exists(source.raw_paths.junit)
}

_statuses_by_test := grouping.by_key([[pytest.identify_test(entry, source.entry.test_path), entry.status] |
	some entry in _result_entries
])

_combine_statuses(statuses) := "failed" if {
	statuses & {"failed", "error"} != set()
} else := "passed" if {
	"passed" in statuses
} else := "skipped" if {
	statuses != set()
} else := "absent"

_test_key(test) := object.filter(test, ["classes", "name"])

_tests_by_name := grouping.by_key([[test.name, test] | some test in tests])

_test_function_name(case) := pytest.last_component(replace(split(case.test_name, "[")[0], "::", "."))

_is_case_of_test(case, test) if pytest.is_name_of_test(case.test_name, test, source.entry.test_path)

_is_failure_explained(case, test) if {
	shards.is_source_failure(case)
	_is_case_of_test(case, test)
}

_is_failure_explained(case, test) if {
	[case.status, case.failure_reason] == ["skipped", "assertion_invalid"]
	_is_case_of_test(case, test)
}
