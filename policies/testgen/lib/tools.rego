# METADATA
# description: Probes the interpreter that --python names, or that doctor has stored, for the test tools.
package testgen.lib.tools

import data.library.testgen.protocol

settings_path := ".test/interpreter.json"

default python_name := "python3"

python_name := name if {
	name := input.flags.python
} else := stored if {
	stored := workspace.read_with(settings_path, {"optional": true}).value.python
	is_string(stored)
}

# A path is relative to the workspace root, whatever the working directory of the process is.
interpreter := filepath.join(input.root, python_name) if {
	contains(python_name, "/")
} else := python_name

build_probes(directory) := {key: {"argv": [interpreter, "-B", "-c", statement], "folder": directory, "seconds": 60} |
	some key, tool in protocol.tools
	statement := $"import {tool.module}"
}

# `status` and `missing_packages` are valid in the round after the probes.
status[key] := is_installed if {
	some key, probe in input.runs
	is_installed := [probe.ending, probe.exit_code] == ["exited", 0]
}

missing_packages := [tool["package"] | some key, tool in protocol.tools; tool.required; not status[key]]

format_install_command(packages) := shell.join(argv) if {
	argv := array.concat([python_name, "-m", "pip", "install"], sort(packages))
}
