# METADATA
# description: Builds findings in a run's files. It is a separate package so that the guard does not compile it.
package testgen.lib.run_finding

import data.lib.finding
import data.testgen.lib.files
import data.testgen.lib.run

# A finding about the whole file at `path`, which is relative to the run's root.
in_file(path, message) := finding.in_file(files.workspace_path(path), message)

# A finding at `field` of the process file's entry for `source`. The message starts with the source's path.
at_entry(source, field, message) := finding.at(run.doc, ["files", source, field], $"{source} {message}")
