package workflow.subjects

import data.workflow.lib.directories

found contains {"path": directory} if {
	some directory in _workflow_directories
	every ancestor in filepath.ancestors(directory) {
		not ancestor in _workflow_directories
	}
}

_workflow_directories contains directory if {
	some directory in {candidate.subject | some candidate in input.candidates}
	directories.classify(directory)
}
