# METADATA
# description: Runs library/ucagent/probe.py and parses its report.
package ucagent.lib.probe

import data.library.ucagent.descriptors
import data.library.ucagent.probe as source
import data.ucagent.lib.display_paths
import data.ucagent.lib.project
import data.ucagent.lib.selection

run := {
	"argv": [_python, "-I", "-B", "-c", source, json.marshal(request)],
	"seconds": input.flags.timeout,
	"output_bytes": 65536,
} if {
	request := {
		"marker": _report_marker,
		"working_directory": display_paths.make_absolute(input.current),
		"name": _selected_plugin.name,
		"local": _local_project,
		"workflow": object.get(input.flags, "plugin_workflow", null),
		"core_parents": [filepath.dir(core) | core := display_paths.make_absolute(input.flags.core)],
		"resources": descriptors.resources,
		"sequences": descriptors.sequences,
	}
}

report := _build_failure("python-missing", $"{input.flags.python} cannot start: {input.runs.probe.error}") if {
	input.runs.probe.ending == "not-started"
} else := _build_failure("timeout", $"the plugin did not load within {input.flags.timeout} s") if {
	input.runs.probe.ending == "timed-out"
} else := _build_failure("output-limit", "the plugin printed more than 64 KiB") if {
	input.runs.probe.ending == "flooded"
} else := json.unmarshal(line) if {
	# A plugin can write to any file descriptor, but the probe writes last.
	report_lines := [trim_prefix(line, _report_marker) |
		some line in split(input.runs.probe.stdout, "\n")
		startswith(line, _report_marker)
	]
	line := report_lines[count(report_lines) - 1]
	json.is_valid(line)
} else := _build_failure("import-failed", trim_space(message)) if {
	stderr_tail := substring(input.runs.probe.stderr, max([0, count(input.runs.probe.stderr) - 300]), -1)
	exit_code := input.runs.probe.exit_code
	message := $"{input.flags.python} exited with {exit_code} before the plugin was loaded. {stderr_tail}"
}

_selected_plugin := selection.plugins[0]

# An installed plugin has no project.
default _local_project := null

_local_project := local if {
	subject := {"kind": "project", "path": _selected_plugin.path}
	local := _project_fields with input.subject as subject
}

_project_fields := {
	"directory": display_paths.make_absolute(project.directory),
	"entry": project.entry.target,
	"roots": [root.raw_path | some root in project.listed_roots],
}

_python := display_paths.make_absolute(filepath.join(input.current, input.flags.python)) if {
	contains(input.flags.python, "/")
} else := input.flags.python

_report_marker := "ucagent.validate reports "

_build_failure(code, message) := {"errors": [{"code": code, "message": message}]}
