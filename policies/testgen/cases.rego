package testgen.cases

import data.lib.finding
import data.testgen.lib.run_finding
import data.testgen.lib.shards
import data.testgen.lib.source
import data.testgen.lib.suite

# METADATA
# title: A settled source has a test file
# description: There is no file at its `test_path`.
# custom:
#   strength: MUST
#   source: testgen-skill
#   fix: Have the sub-agent write it.
findings["test-file-missing"] contains run_finding.in_file(source.entry.test_path, message) if {
	not suite.doc
	message := $"{source.path} has no test file"
}

# METADATA
# title: A case refers to an existing test
# description: Its `test_name` is not a test in the test file, and its status is neither `pending` nor `skipped`.
# custom:
#   strength: MUST
#   source: testgen-scripts
#   fix: Correct test_name, as test_x or TestClass::test_x, or remove the case.
findings["test-missing"] contains _case_finding(item, $"names {text.show(item.case.test_name)}, which is no test") if {
	some item in source.cases
	not item.case.status in {"pending", "skipped"}
	suite.find_tests(item.case) == []
}

# METADATA
# title: A test has a CASE_ID comment
# description: There is no `# CASE_ID` comment above it, with only decorators, comments and blank lines between.
# custom:
#   strength: MUST
#   source: testgen-scripts
#   fix: >-
#     Put a line such as "# CASE_ID: functional_01" above the test.
findings["case-id-comment"] contains _test_finding(test, "has no CASE_ID comment") if {
	some test in suite.tests
	test.case_id == null
}

# METADATA
# title: A case and its test have the same id
# description: The `CASE_ID` comment of the test that a case refers to has a different id.
# custom:
#   strength: MUST
#   source: testgen-scripts
#   fix: Use the same id in the comment and the case.
findings["case-id-mismatch"] contains _case_finding(item, $"names a test whose comment says {tests[0].case_id}") if {
	some [item, tests] in _cases_with_tests
	every test in tests {
		not test.case_id in {null, item.case.id}
	}
}

# METADATA
# title: The test of a passed case passed
# description: >-
#   In the last run, its test failed, was skipped or did not run. A parametrized test fails if any parameter set
#   fails.
# custom:
#   strength: MUST
#   source: testgen-skill
#   fix: Run the tests again, and record the actual status.
findings["passed-but-not"] contains _case_finding(item, message) if {
	some [item, tests] in _cases_with_tests
	item.case.status == "passed"
	every test in tests {
		suite.lookup_outcome(test) != "passed"
	}
	message := $"is passed, but its test is {suite.lookup_outcome(tests[0])}"
}

# METADATA
# title: A source bug is in the bug shard
# description: The bug shard has no entry with a `source_bug` case's function and id.
# custom:
#   strength: MUST
#   source: testgen-scripts
#   fix: Add the bug, with the reason.
findings["bug-unrecorded"] contains _case_finding(item, "is a source bug that the bug shard lacks") if {
	source.bugs
	some item in source.cases
	item.case.status == "source_bug"
	not [item.function, item.case.id] in _recorded_bug_keys
}

# METADATA
# title: No test shadows another
# description: A name is defined twice in one scope, so the first never runs.
# custom:
#   strength: TECHNICAL_CONSTRAINT
#   source: python-tools
#   fix: Rename one of them.
findings["shadowed-test"] contains _test_finding(test, "is defined again, so the earlier one never runs") if {
	some definitions in _definitions_by_name
	some [index, test] in definitions
	index > min(definitions)[0]
}

# METADATA
# title: The test of a source bug fails
# description: The test passed, so it does not demonstrate the bug.
# custom:
#   strength: SHOULD
#   source: testgen-scripts
#   fix: Assert the documented behaviour, or change the case's status.
findings["bug-but-passes"] contains _case_finding(item, "is a source bug, but its test passed") if {
	some [item, tests] in _cases_with_tests
	item.case.status == "source_bug"
	every test in tests {
		suite.lookup_outcome(test) == "passed"
	}
}

# METADATA
# title: Each bug has a case
# description: No `source_bug` or `failed_persistent` case has the bug's function and id.
# custom:
#   strength: SHOULD
#   source: testgen-scripts
#   fix: Correct the bug, or the case's status.
findings["bug-without-case"] contains finding.at(doc, ["bugs", i], message) if {
	source.cases
	some i, bug in source.bugs
	not [bug.function, bug.case_id] in _source_failure_keys

	# The shard is read only for a violation.
	# regal ignore:non-loop-expression
	doc := shards.read_artifact(source.artifacts.bug_shard)
	message := $"no case {text.show(bug.case_id)} of {bug.function} shows this bug"
}

# METADATA
# title: Each dimension has a case
# description: A required function has a dimension that none of its cases has.
# custom:
#   strength: SHOULD
#   source: testgen-scripts
#   fix: Add a test and a case for it.
findings["dimension-uncovered"] contains finding.at(source.state_doc, pointer, $"{key} has no {dimension} case") if {
	source.cases
	some key, function in source.required_functions
	some dimension in function.dimensions
	not [key, dimension] in _covered_dimensions
	pointer := ["files", source.path, "functions", key]
}

# METADATA
# title: Each test has a case
# description: No case in the state shard refers to the test.
# custom:
#   strength: SHOULD
#   source: testgen-scripts
#   fix: Add its case.
findings["unrecorded-test"] contains _test_finding(test, "is named by no case") if {
	source.cases
	some test in suite.tests
	not test.index in _referenced_test_indexes
}

# METADATA
# title: A test has an assertion
# description: >-
#   It has no `assert` of a non-constant expression, and calls no function named `assert...`, `raises`, `warns` or
#   `fail`, either itself or through a function of the test file.
# custom:
#   strength: SHOULD
#   source: testgen-scripts
#   fix: Assert something about the result.
findings["no-assertion"] contains _test_finding(test, "asserts nothing") if {
	some test in suite.tests
	not suite.has_assertion(test)
}

# METADATA
# title: Tests do not hard-code /tmp
# description: A string literal is `/tmp` or starts with `/tmp/`.
# custom:
#   strength: SHOULD
#   source: testgen-skill
#   fix: Use pytest's tmp_path.
findings["hard-coded-tmp"] contains finding.at(suite.doc, ["strings", i], $"{text.show(literal)} is in /tmp") if {
	some i, literal in suite.doc.value.strings
	startswith(concat("", [literal, "/"]), "/tmp/")
}

_case_finding(item, message) := finding.at(source.state_doc, item.pointer, full_message) if {
	full_message := $"the case {text.show(item.case.id)} of {item.function} {message}"
}

_test_finding(test, message) := finding.at(suite.doc, ["definitions", test.index], $"{test.name} {message}")

_cases_with_tests := [[item, tests] | some item in source.cases; tests := suite.find_tests(item.case); tests != []]

_referenced_test_indexes contains test.index if {
	some [_, tests] in _cases_with_tests
	some test in tests
}

_recorded_bug_keys contains [bug.function, bug.case_id] if some bug in source.bugs

_source_failure_keys contains [item.function, item.case.id] if {
	some item in source.cases
	shards.is_source_failure(item.case)
}

_covered_dimensions contains [item.function, item.case.dimension] if some item in source.cases

# Definitions in the branches of an if or a try do not shadow one another.
_definitions_by_name[[test.classes, test.name]] contains [test.index, test] if {
	some test in suite.tests
	not test.definition.conditional
}
