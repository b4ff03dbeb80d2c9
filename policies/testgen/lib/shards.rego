# METADATA
# description: Reads the files that a sub-agent writes, and the merged files, which have the same structure.
package testgen.lib.shards

import data.testgen.lib.files

# It is undefined if the file is missing or blank.
read_artifact(path) := files.read_document(path, "json") if not files.is_blank(path)

read_state(path) := files.valid_document(read_artifact(path), "testgen.#ReadableStateShard")

# The cases of `source` in a state shard or the merged state, as {function, pointer, case}.
source_cases(state, source) := [{"function": key, "pointer": pointer, "case": case} |
	some key, function in state.files[source].functions
	some i, case in function.cases
	pointer := ["files", source, "functions", key, "cases", i]
]

all_cases(state) := [item.case | some source, _ in state.files; some item in source_cases(state, source)]

count_cases(cases) := {
	"total_cases": count(cases),
	"passed": _count_with_status(cases, {"passed"}),
	"failed": _count_with_status(cases, {"failed", "failed_persistent"}),
	"source_bugs": _count_with_status(cases, {"source_bug"}),
}

is_source_failure(case) if case.status in {"source_bug", "failed_persistent"}

is_source_bug(case) if case.status == "source_bug"

is_source_bug(case) if [case.status, case.failure_reason] == ["failed_persistent", "source_code_bug"]

# The schema violations of a bug shard, except those in placeholder entries.
bug_violations(doc) := [violation |
	some violation in schema.check("testgen.#BugShard", doc.value, [])
	bug_pointer := array.concat(["shard"], array.slice(violation.pointer, 0, 2))
	not is_placeholder_bug(object.get({"shard": doc.value}, bug_pointer, null))
]

# The bugs of the shard at `path`, keyed by index. A blank file has none.
read_bugs(path) := {} if files.is_blank(path)

read_bugs(path) := {i: bug | some i, bug in doc.value.bugs; not is_placeholder_bug(bug)} if {
	doc := read_artifact(path)
	doc.id
	bug_violations(doc) == []
}

is_placeholder_bug(bug) if [bug.function, bug.case_id] == ["NONE", "NONE"]

bug_key(bug) := bug.fingerprint if {
	not bug.fingerprint in {null, ""}
} else := $"{bug.file}::{bug.function}::{bug.case_id}"

run_result_definition(doc) := "testgen.#FailedRunResult" if {
	not doc.value.error in {null, ""}
} else := "testgen.#RunResult"

read_run_result(path) := files.valid_document(doc, run_result_definition(doc)) if doc := read_artifact(path)

_count_with_status(cases, statuses) := count([1 | some case in cases; case.status in statuses])
