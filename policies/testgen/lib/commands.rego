# METADATA
# description: Formats the command lines in answers, and parses list-valued flags.
package testgen.lib.commands

import data.lib.command
import data.testgen.lib.files
import data.testgen.lib.run

format_decision(name, args) := command.format_decision($"testgen.{name}", array.concat(args, _process_args))

format_action(name, args) := command.format_action($"testgen.{name}", array.concat(args, _process_args))

next := format_decision("next", [])

audit := command.format(["--pack", "testgen"])

# Forwards --stale-seconds to the next command, unless it has the default value.
stale_timeout_args := [arg |
	input.flags.stale_seconds != 600
	some arg in ["--stale-seconds", input.flags.stale_seconds]
]

format_run_tests(source) := format_action("run", array.flatten([
	["--test-file", run.entries[source].test_path],
	["--scope-sources", source],
	["--source-dirs", filepath.dir(source)],
	["--output", run.artifact_paths(source).run_result],
	_repo_root_args,
]))

format_prepare_shard(source, round_number) := format_action("prepare-shard", args) if {
	args := array.concat(["--file", source, "--round", round_number], _repo_root_args)
}

# The files that the sub-agent for `source` must write, each with its schema name and its validation command.
build_deliverables(source) := [
	{"path": run.entries[source].test_path, "schema": null, "command": format_run_tests(source)},
	{
		"path": artifacts.run_result,
		"schema": "testgen.run-result",
		"command": format_decision("assess", ["--file", source]),
	},
	{
		"path": artifacts.state_shard,
		"schema": "testgen.state-shard",
		"command": format_decision("validate-shard", ["--state-shard", artifacts.state_shard]),
	},
	{
		"path": artifacts.bug_shard,
		"schema": "testgen.bug-shard",
		"command": format_decision("validate-shard", ["--bug-shard", artifacts.bug_shard]),
	},
] if {
	artifacts := run.artifact_paths(source)
}

# The non-empty items of a comma-separated flag value.
parse_list(value) := [trim_space(item) | some item in split(value, ","); trim_space(item) != ""]

# A `value` that names an existing file or directory is one path, even if it contains commas.
parse_paths(value) := [files.clean_path(value)] if {
	value != ""
	workspace.resolve(files.clean_path(value)).kind in {"file", "folder"}
} else := [files.clean_path(item) | some item in parse_list(value)]

_repo_root_args := [arg | input.flags.repo_root != "."; some arg in ["--repo-root", input.flags.repo_root]]

_process_args := [arg | run.path != files.default_process_path; some arg in ["--process", run.path]]
