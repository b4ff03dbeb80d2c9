package testgen.do.collect

import data.testgen.lib.refusals
import data.testgen.lib.results

refusal := result if {
	result := results.output_refusal
} else := refusals.no_run if {
	not results.record.baseline
	refusals.no_run
} else := refusals.build("no-raw", $"there is no usable record of a run at {results.record_path}") if {
	not results.record
}

effects := results.build_effects(answer)

answer := results.run_result
