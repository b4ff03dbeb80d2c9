# METADATA
# description: >-
#   Fills a source's shards from the result of a run of its test file. Whatever a sub-agent wrote is kept, unless the
#   result contradicts it.
package testgen.lib.shard_fill

import data.lib.objects
import data.testgen.lib.baseline
import data.testgen.lib.files
import data.testgen.lib.function_traits
import data.testgen.lib.owned_effect
import data.testgen.lib.pytest
import data.testgen.lib.run
import data.testgen.lib.shards

# The effects of the run result `result`. There are none unless the run was a source's own, with its whole test file.
build_effects(result, record) := array.flatten([
	[owned_effect.write_json(artifacts.state_shard, state) | state := _build_state(source, result, record)],
	[owned_effect.write_json(artifacts.bug_shard, {"bugs": []}) | _is_bug_shard_needed(source)],
	[owned_effect.write_text(artifacts.heartbeat, $"{input.now}\n") | source in run.running_sources],
]) if {
	record.partial == false
	[source] := [path | some path, entry in run.entries; files.clean_path(entry.test_path) == record.test_file]
	artifacts := run.artifact_paths(source)
	files.clean_path(input.flags.output) == artifacts.run_result
	every kind in ["state_shard", "bug_shard", "heartbeat"] {
		files.is_in_test_dirs(artifacts[kind])
	}
} else := []

_is_bug_shard_needed(source) if not files.exists(run.artifact_paths(source).bug_shard)

# It is undefined if the shard is invalid, so that a sub-agent's edit with a typo is not lost.
_read_previous(source) := {"last_round": 0, "files": {}} if {
	not shards.read_artifact(run.artifact_paths(source).state_shard)
} else := shards.read_state(run.artifact_paths(source).state_shard).value

_build_state(source, result, record) := objects.merge_shallow(previous, {
	"last_round": _count_rounds(previous, filled_from),
	"filled_from": filled_from,
	"files": objects.merge_shallow(previous.files, {source: objects.merge_shallow(_keep_current(old_entry, entry), {
		"test_path": entry.test_path,
		"file_md5_at_gen": entry.file_md5,
		"functions": _group_cases(_build_cases(source, previous, result)),
	})}),
}) if {
	previous := _read_previous(source)
	entry := run.entries[source]
	old_entry := object.get(previous.files, source, {})
	filled_from := {"claimed_at": object.get(entry, "claimed_at", null), "test_md5": record.md5[record.test_file]}
}

# Blockers have line numbers, which are valid for one version of the source.
_keep_current(old_entry, entry) := object.remove(old_entry, ["blockers" |
	not object.get(old_entry, "file_md5_at_gen", "") in {"", entry.file_md5}
])

# A round is a run of a new version of the test file, under one claim.
_count_rounds(previous, filled_from) := 1 if {
	previous.filled_from.claimed_at != filled_from.claimed_at
} else := min([previous.last_round + 1, max([previous.last_round, run.max_iterations])]) if {
	previous.filled_from.test_md5 != filled_from.test_md5
} else := max([1, previous.last_round])

_group_cases(items) := {key: {"cases": [items[i].case | some i in sort(indexes)]} |
	some key, indexes in grouping.by_key([[item.function, i] | some i, item in items])
}

# The cases of `source`, as {function, case}. If the test file does not parse or no test ran, they are unchanged.
_build_cases(source, previous, result) := array.concat(
	[item |
		some test in tests
		outcome := _combine_outcomes(object.get(outcomes, [{"classes": test.classes, "name": test.name}], set()))
		old_items := [old_item |
			some [_, old_item] in object.get(items_by_name, test.name, [])
			pytest.is_name_of_test(old_item.case.test_name, test, test_path)
		]
		some item in _build_test_cases(source, test, outcome, old_items)
	],
	[item |
		some item in old_cases
		item.case.status in {"pending", "skipped"}
		item.case.failure_reason == "assertion_invalid"
		not _parse_test_name(item.case) in test_names
		not item.case.id in case_ids
	],
) if {
	result.tests != []
	result.return_code in {0, 1, 2}
	test_path := run.entries[source].test_path
	doc := files.read_python(test_path)
	doc.id
	tests := pytest.collect_tests(doc)
	test_names := {test.name | some test in tests}
	case_ids := {test.case_id | some test in tests}
	outcomes := grouping.by_key([[pytest.identify_test(test, test_path), test.status] | some test in result.tests])
	old_cases := shards.source_cases(previous, source)
	items_by_name := grouping.by_key([[_parse_test_name(item.case), [i, item]] | some i, item in old_cases])
} else := shards.source_cases(previous, source)

_parse_test_name(case) := pytest.last_component(replace(split(case.test_name, "[")[0], "::", "."))

_combine_outcomes(statuses) := "failed" if {
	statuses & {"failed", "error"} != set()
} else := "passed" if {
	"passed" in statuses
} else := "skipped"

# A test without a CASE_ID comment gets no new case, and the audit reports the comment.
_build_test_cases(source, test, outcome, old_items) := kept if {
	kept := [{"function": key, "case": _update_status(item.case, outcome)} |
		some item in old_items
		test.case_id in {null, item.case.id}
		key := array.concat(_find_named_functions(source, test), [item.function])[0]
		key in _function_keys(source)
	]
	kept != []
} else := [{"function": _choose_function(source, test), "case": {
	"id": test.case_id,
	"dimension": _parse_dimension(test.case_id),
	"test_name": concat("::", array.concat(test.classes, [test.name])),
	"status": outcome,
}} |
	test.case_id != null
]

_update_status(case, outcome) := case if {
	outcome == "failed"
	shards.is_source_failure(case)
} else := case if {
	outcome != "passed"
	[case.status, case.failure_reason] == ["skipped", "assertion_invalid"]
} else := object.union(object.remove(case, ["failure_reason" | outcome == "passed"]), {"status": outcome})

_parse_dimension(case_id) := array.concat(
	[dimension | some dimension in function_traits.dimensions; startswith(case_id, dimension)],
	["functional"],
)[0]

_function_keys(source) := object.keys(baseline.source_functions(source)) | baseline.unchanged_keys(source)

# The functions that follow the id in the test's comment, as in "# CASE_ID: boundary_01 Cart.add".
_find_named_functions(source, test) := [key |
	some comment in test.definition.comments
	some [_, key] in regex.find_all_string_submatch_n(`^#\s*CASE_ID\s*:\s*[\w-]+\s+(\S+)`, comment, 1)
	key in _function_keys(source)
]

# Without a name in the comment, it prefers a function in the test's name, then one that the test calls.
_choose_function(source, test) := key if {
	key := _find_named_functions(source, test)[0]
} else := max({[is_in_name, name in called, count(name), key] |
	called := {pytest.last_component(call) | some call in test.definition.calls}
	some key in _function_keys(source)
	name := pytest.last_component(key)
	is_in_name := contains($"{test.name}_", $"_{trim(name, "_")}_")
})[3]
