package testgen.do.merge_state

import data.lib.effect
import data.testgen.lib.baseline
import data.testgen.lib.commands
import data.testgen.lib.coverage
import data.testgen.lib.files
import data.testgen.lib.outputs
import data.testgen.lib.run
import data.testgen.lib.shard_merge
import data.testgen.lib.shards
import data.testgen.lib.suite_run

refusal := shard_merge.build_refusal(_output_path, _validation)

runs := {"suite": suite_run.process}

memo := suite_run.input_md5s if runs

effects := suite_run.start_effects if {
	runs
} else := array.concat(
	outputs.build_effects(effect.write_json(_output_path, _merged_state), _if_foreign),
	suite_run.finish_effects,
)

answer := {
	"summary": _summary,
	"skipped": _validation.skipped,
	"suite": _suite_summary,
	"command": commands.format_action(_next_action, commands.stale_timeout_args),
} if {
	not runs
}

failed if suite_run.record.error != null

failed if suite_run.record.failures != []

default _suite_summary := null

_suite_summary := object.remove(suite_run.record, ["md5", "started_at"])

default _next_action := "merge-bugs"

_next_action := "merge-state" if failed

_merged_state := {
	"version": "1.0",
	"baseline_ref": files.clean_path(run.path),
	"baseline_version": object.get(run.state, "version", "1.0"),
	"generated_at": input.now,
	"last_round": max(array.concat([0], [shard.last_round | some shard in _shards])),
	"rounds": [],
	"summary": _summary,
	"files": _merged_files,
}

_if_foreign := outputs.choose_if_foreign(
	_output_path,
	run.output_paths.state,
	{"baseline_version", "last_round", "files"},
)

_output_path := shard_merge.output_path(run.output_paths.state)

_validation := shard_merge.validate_shards("state_shard")

_shards := {path: shards.read_state(shard).value | some path, shard in _validation.valid_shards}

_merged_files := {path: {
	"test_path": entry.test_path,
	"file_md5_at_gen": entry.file_md5,
	"functions": _merge_functions(path),
} |
	some path, entry in run.entries
}

_merge_functions(path) := object.union_n([
	{key: {"cases": []} | some key, _ in functions},
	object.get(_shards, [path, "files", path, "functions"], {}),
	{key: {"func_md5_at_gen": object.get(function, "func_md5", "")} | some key, function in functions},
]) if {
	functions := baseline.source_functions(path)
}

_summary := object.union(counts, {"coverage": coverage.compute_rates(total)}) if {
	counts := shards.count_cases(shards.all_cases({"files": _merged_files}))
	total := coverage.sum_measurements([shard_merge.measure_source(path, run.artifact_paths(path)) |
		some path in run.settled_sources
	])
}
