# METADATA
# description: >-
#   Identifies the paths that the run owns. All others are the user's. The guard imports it, so keep it small.
package testgen.lib.ownership

import data.testgen.lib.files
import data.testgen.lib.run

# The paths that only the pack's actions and the sub-agents write. No snapshot contains them.
is_run_path(path) if path in _run_files

is_run_path(path) if {
	some directory in {".test", run.shards_root}
	directory != "test"
	filepath.within(path, directory)
}

_run_files contains path if some path in [run.path, run.baseline_path, run.output_paths.state, run.output_paths.report]

_run_files contains files.clean_path(entry.test_path) if some entry in run.entries
