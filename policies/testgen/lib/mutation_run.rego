# METADATA
# description: Builds the mutation testing run that follows pytest in testgen.run.
package testgen.lib.mutation_run

import data.library.testgen.protocol
import data.testgen.lib.invocation
import data.testgen.lib.launcher
import data.testgen.lib.mutation
import data.testgen.lib.results
import data.testgen.lib.source

# It is undefined unless the run is the evidence of a source that meets its coverage thresholds.
python_run := result if {
	path := results.evidence_source
	result := _source_run with input.item as path
}

_source_run := invocation.build_python_run("testgen_mutation", invocation.pytest_targets, request) if {
	mutation.is_enabled
	source.can_meet_thresholds
	request := object.union(protocol.mutation, {
		"source": launcher.absolute_path(source.path),
		"name": source.path,
		"line_ranges": [function.line_range | some function in source.required_functions],
		"output": launcher.absolute_path(mutation.path),
	})
}
