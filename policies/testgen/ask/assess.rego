package testgen.ask.assess

import data.testgen.lib.acceptance
import data.testgen.lib.commands
import data.testgen.lib.mutation
import data.testgen.lib.refusals
import data.testgen.lib.settlement

refusal := result if {
	result := refusals.unknown_file
} else := acceptance.build_refusal(refusals.source_path)

answer := object.union_n([
	settlement.compute(refusals.source_path),
	{"mutation": _mutation_summary | _mutation_summary},
	{"command": commands.next},
])

_mutation_summary := summary if {
	summary := mutation.summary with input.item as refusals.source_path
}
