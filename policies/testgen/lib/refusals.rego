# METADATA
# description: The refusals that several commands share. Each is undefined when it does not apply.
package testgen.lib.refusals

import data.lib.finding
import data.lib.refusal
import data.testgen.lib.commands
import data.testgen.lib.files
import data.testgen.lib.run

build(code, message) := refusal.build_with_command(code, message, commands.next)

# A refusal that lists `findings` and their rule ids. It is undefined if `findings` is empty.
build_from_findings(code, prefix, findings) := object.union(
	build(code, $"{prefix}: {finding.format(findings[0])}"),
	{"rules": rule_ids(findings), "findings": findings},
) if {
	findings != []
}

rule_ids(findings) := sort({item.rule | some item in findings})

# The error-level findings of `gates`, evaluated with `extra_input`.
gate_errors(gates, extra_input) := finding.filter_errors(gate.findings(
	[$"testgen/{name}" | some name in gates],
	object.union(_gate_input, extra_input),
))

# The shard gate's errors in `artifacts`, which maps a kind to a path.
artifact_errors(source, artifacts) := [error |
	some error in gate_errors(["shard"], {"item": source, "artifacts": artifacts})
	error.path in artifacts
]

# The source that --file names.
source_path := files.clean_path(input.flags.file)

no_run := build("no-process", $"there is no process file at {run.path}") if {
	not run.doc
} else := build("bad-process", $"{run.path}:{run.doc.error.line}: {run.doc.error.message}") if {
	run.doc.error
} else := build("bad-process", $"{run.path}: {violation.message}") if {
	violation := schema.check("testgen.#Process", run.doc.value, [])[0]
}

unknown_file := no_run if {
	no_run
} else := build("unknown-file", $"{text.show(source_path)} is not a source of this run") if {
	source_path
	not run.entries[source_path]
}

not_running := unknown_file if {
	unknown_file
} else := build("not-running", $"{source_path} is {run.entries[source_path].status}, not running") if {
	run.entries[source_path].status != "running"
}

check_drift(expected_md5s) := object.union(build("source-drift", message), {"files": drifted}) if {
	drifted := sort(files.drifted_paths(expected_md5s))
	drifted != []
	message := $"{drifted[0]} differs from the baseline's; undo your own change to it, or ask the user"
}

check_none_running(sources) := build("still-running", $"{min(sources)} is still running") if sources != set()

# Refuses the first of `paths` that is not below test/ or .test/, or that is the baseline.
check_writable(paths) := build("outside-boundary", message) if {
	path := [candidate | some candidate in paths; not _is_writable(candidate)][0]
	message := $"{text.show(path)} is outside test/ and .test/, or is read-only"
}

# Like check_writable, for an output path from a flag. It also refuses the process file.
check_output(path) := result if {
	result := check_writable([path])
} else := build("outside-boundary", $"{text.show(path)} is the process file") if {
	files.resolve_path(path) == files.resolve_path(run.path)
}

check_effects(effects) := check_writable([item.path | some item in effects])

_is_writable(path) if {
	files.is_in_test_dirs(path)
	not _is_baseline(path)
}

_is_baseline(path) if files.resolve_path(path) in _baseline_paths

_baseline_paths contains files.resolve_path(run.baseline_path)

_baseline_paths contains files.resolve_path(run.state.baseline_ref)

_baseline_paths contains files.resolve_path(files.default_baseline_path)

_gate_input := {"flags": {"process": run.path}}
