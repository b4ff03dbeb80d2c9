package testgen.do.merge_bugs

import data.lib.effect
import data.testgen.lib.commands
import data.testgen.lib.files
import data.testgen.lib.outputs
import data.testgen.lib.run
import data.testgen.lib.shard_merge
import data.testgen.lib.shards

refusal := shard_merge.build_refusal(_output_path, _validation)

effects := outputs.build_effects(
	effect.write_json(_output_path, {"version": "1.0", "created_at": input.now, "bugs": _merged_bugs}),
	outputs.choose_if_foreign(_output_path, run.output_paths.bugs, {"version", "created_at", "bugs"}),
)

answer := {
	"bug_count": count(_merged_bugs),
	"skipped": _validation.skipped,
	"command": commands.format_action("report", []),
}

_output_path := shard_merge.output_path(run.output_paths.bugs)

_validation := shard_merge.validate_shards("bug_shard")

_all_bugs := [bug | some shard in _validation.valid_shards; some bug in shards.read_bugs(shard)]

_indexes_by_key := grouping.by_key([[shards.bug_key(bug), i] | some i, bug in _all_bugs])

_merged_bugs := [_merge_duplicates(bugs) |
	some indexes in sort([sort(group) | some group in _indexes_by_key])
	bugs := [bug | some index in indexes; bug := _all_bugs[index]]
]

_merge_duplicates(duplicates) := object.union_n([
	object.remove(duplicates[0], ["review", "last_seen_at"]),
	object.filter(_last_seen_bug(duplicates), ["last_seen_round", "last_seen_at"]),
	{
		"occurrence_count": sum([_occurrence_count(bug) | some bug in duplicates]),
		"review": object.get(_review_by_key, shards.bug_key(duplicates[0]), _pending_review),
	},
])

_pending_review := {"status": "pending", "reviewer": null, "result": null}

_occurrence_count(bug) := bug.occurrence_count if {
	is_number(bug.occurrence_count)
} else := 1

_last_seen_bug(duplicates) := latest if {
	[_, _, latest] := max([[bug.last_seen_round, 0 - i, bug] |
		some i, bug in duplicates
		is_number(bug.last_seen_round)
	])
} else := duplicates[0]

_previous_reviews := grouping.by_key([[shards.bug_key(bug), [i, bug.review]] |
	some i, bug in files.read_document(_output_path, "json").value.bugs
])

_review_by_key := {key: min(reviews)[1] | some key, reviews in _previous_reviews}
