# METADATA
# description: The rules about documents that several gates share.
package mathmod.shared

import data.lib.finding
import data.library.mathmod.files
import data.mathmod.lib.documents
import data.mathmod.lib.paper

# METADATA
# title: The stage's files exist
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Run "evaluate ask mathmod.resume", which returns the next command.
findings["file-missing"][stage] contains finding.in_file(file.path, $"{file.path} does not exist") if {
	some name, file in files
	stage := file.gate
	not file.optional
	documents.is_missing(name)
}

# METADATA
# title: The stage's files match their schemas
# description: A field is missing, has the wrong type, or has a value that is not allowed.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Compare the file with "evaluate schema mathmod.NAME --example".
findings.schema[stage] contains violation if {
	some name, file in files
	stage := file.gate
	not documents.is_missing(name)
	some violation in documents.schema_findings(name, documents.read_required(name))
}

# METADATA
# scope: document
# title: The files that the stage needs from earlier stages are valid
# description: The gate was run alone, and a file of an earlier gate is missing or malformed.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Make the earlier gates pass first.
findings.prerequisite[stage] contains finding.at_place(error, message) if {
	some name, file in files
	some stage in file.needed_by
	error := documents.load_error(name)
	message := $"{upper(stage)} needs this file: {error.message}"
}

findings.prerequisite[stage] contains finding.in_file(paper.draft_path, $"S7 needs the paper: {reason}") if {
	stage := "s7"
	reason := paper.missing_message
}
