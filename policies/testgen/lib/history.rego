# METADATA
# description: The settings that a new run inherits from the last closed run.
package testgen.lib.history

import data.library.testgen.protocol
import data.testgen.lib.files
import data.testgen.lib.run

shards_root := files.clean_path(object.get(input.flags, "shards_root", ".test"))

# Each directory's name is the time at which the run was closed, then an optional counter.
last_process := files.valid_document(doc, "testgen.#Process").value if {
	latest := max({filepath.dir(file.path) |
		some file in workspace.find($"{shards_root}/closed", "*/generate_process.json")
	})
	doc := workspace.read_with($"{latest}/generate_process.json", {"optional": true})
}

# The thresholds below which only the user may start a run.
min_thresholds[name] := threshold if {
	some name in run.threshold_names
	threshold := object.get(_last_config, name, protocol.coverage_config[name])
}

default _last_config := {}

_last_config := last_process.coverage_config
