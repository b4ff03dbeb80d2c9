package testgen.do.init

import data.lib.effect
import data.library.testgen.protocol
import data.testgen.lib.baseline
import data.testgen.lib.changes
import data.testgen.lib.commands
import data.testgen.lib.files
import data.testgen.lib.history
import data.testgen.lib.outputs
import data.testgen.lib.owned_effect
import data.testgen.lib.refusals
import data.testgen.lib.run
import data.testgen.lib.test_paths

refusal := result if {
	result := refusals.check_writable([_process_path, _snapshot_path])
} else := refusals.build("outside-boundary", message) if {
	not run.is_valid_shards_root(input.flags.shards_root)
	message := $"{text.show(input.flags.shards_root)} is not a valid directory for the shards"
} else := _creation_refusal if {
	_is_creating
}

effects := [
	owned_effect.write_json(_snapshot_path, snapshot),
	object.union(effect.write_json(_process_path, _process), {"if_foreign": _if_foreign}),
] if {
	_is_creating

	# OPA would re-evaluate _process under the with clauses below.
	# regal ignore:pointless-reassignment
	process := _process
	snapshot := changes.new_snapshot with run.state as process with input.flags.process as _process_path
}

answer := object.union(_run_summary, {"command": command}) if {
	command := commands.next with input.flags.process as _process_path
}

_process_path := files.clean_path(object.get(input.flags, "output", run.path))

_snapshot_path := filepath.join(history.shards_root, "snapshot.json")

default _if_foreign := "refuse"

_if_foreign := "backup" if _process_path == files.default_process_path

_if_foreign := "backup" if outputs.has_keys(_process_path, {"files", "baseline_ref", "shards_root"})

_is_creating if input.flags.force

_is_creating if not files.exists(_process_path)

_creation_refusal := refusals.build("no-baseline", message) if {
	not baseline.doc
	message := $"there is no baseline at {run.baseline_path}; testgen.scan creates one"
} else := result if {
	result := refusals.build_from_findings("bad-baseline", "the baseline is invalid", [error |
		some error in refusals.gate_errors(["baseline"], {"flags": {"baseline": run.baseline_path}})
		error.path == run.baseline_path
	])
} else := result if {
	result := refusals.check_drift({path: entry.file_md5 | some path, entry in baseline.entries})
} else := result if {
	result := refusals.check_none_running(run.running_sources) with input.flags.process as _process_path
} else := refusals.build("directory-in-use", message) if {
	not filepath.within(history.shards_root, ".test")
	not files.exists(_snapshot_path)
	workspace.inventory(history.shards_root, []) != []
	message := $"--shards-root {history.shards_root} contains files that no run wrote"
} else := _user_only_refusal if {
	not input.flags.force
}

_user_only_refusal := refusals.build("run-open", message) if {
	snapshot := workspace.read_with(_snapshot_path, {"optional": true, "depth": 1}).value
	other_process := object.get(snapshot, "process", files.default_process_path)
	files.exists(other_process)
	message := $"{other_process} uses {_snapshot_path}; close that run, or ask the user"
} else := object.union(refusals.build("threshold-lowered", message), {"command": command}) if {
	_lowered_threshold_args != []
	message := "the baseline lowers a threshold below the last closed run's or the default, which only the user may do"
	command := commands.format_action("init", array.concat(_location_args, _lowered_threshold_args))
}

_lowered_threshold_args := [arg |
	some name, minimum in history.min_thresholds
	not name in object.keys(run.threshold_flags)
	baseline.config[name] < minimum
	some arg in [$"--{replace(name, "_", "-")}", $"{baseline.config[name]}"]
]

_location_args := [arg |
	some name, default_value in {"baseline": files.default_baseline_path, "output": run.path, "shards_root": ".test"}
	input.flags[name] != default_value
	some arg in [$"--{replace(name, "_", "-")}", input.flags[name]]
]

default _run_summary := {"created": false}

_run_summary := _build_summary(true, _process) if {
	_is_creating
} else := _build_summary(false, existing) if {
	existing := object.union(run.state, {
		"coverage_config": run.config,
		"max_iterations": run.max_iterations,
	}) with input.flags.process as _process_path
}

_build_summary(created, process) := {
	"created": created,
	"file_count": count(process.files),
	"coverage_config": process.coverage_config,
	"max_iterations": process.max_iterations,
}

_process := {
	"version": "1.0",
	"managed_by": "evaluate",
	"runs_suite": true,
	"generated_at": input.now,
	"baseline_ref": run.baseline_path,
	"baseline_md5": files.compute_md5s([run.baseline_path])[run.baseline_path],
	"shards_root": history.shards_root,
	"max_iterations": object.get(input.flags, "max_iterations", protocol.max_iterations),
	"coverage_config": object.union(baseline.config, run.threshold_flags),
	"files": {path: _build_entry(path, baseline_entry) | some path, baseline_entry in baseline.entries},
}

_build_entry(path, baseline_entry) := object.union(object.filter(baseline_entry, ["unchanged_functions"]), {
	"slug": _unique_slug(path),
	"file_md5": baseline_entry.file_md5,
	"test_path": test_paths.choose_path(path, _unique_slug(path), baseline_entry.test_path),
	"functions": {key: object.filter(function, _copied_function_fields) | some key, function in baseline_entry.functions},
	"status": "pending",
	"claim_round": 0,
	"attempt_count": 0,
	"effective_attempt_count": 0,
	"last_error_category": null,
	"last_attempt_at": null,
	"abandon_reason": null,
	"result": null,
})

_copied_function_fields := {"dimensions", "line_range", "signature", "mocks_needed", "test_optional", "func_md5"}

_colliding_sources := union(run.find_collisions({path: run.default_slug(path) | some path, _ in baseline.entries}))

_unique_slug(path) := base if {
	base := run.default_slug(path)
	base == _truncate_slug(base)
	not path in _colliding_sources
} else := $"{_truncate_slug(run.default_slug(path))}_{substring(crypto.md5(path), 0, 8)}"

_truncate_slug(slug) := substring(slug, 0, protocol.max_slug_length)
