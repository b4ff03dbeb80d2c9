package testgen.subjects

import data.testgen.lib.run

found contains {"path": directory, "settled": settled} if {
	not input.paths_only
	some directory in {candidate.subject | some candidate in input.candidates}
	settled := sort(run.settled_sources) with input as {"subject": {"path": directory}, "is_discovering_subjects": true}
}

found contains {"path": candidate.subject} if {
	input.paths_only
	some candidate in input.candidates
}
