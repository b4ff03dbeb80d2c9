# METADATA
# description: The open defects in the review matrix and the deferred list. An invalid file contributes none.
package mathmod.lib.defects

import data.mathmod.lib.documents
import data.mathmod.lib.values

# Maps each review dimension to the stage in which its defects originate.
dimensions := {
	"intent": "S1",
	"assumptions": "S1",
	"model": "S2",
	"solve": "S3",
	"results": "S3",
	"validation": "S3",
	"answer": "S6",
}

matrix := documents.read_valid("review_matrix")

deferred := documents.read_valid("deferred")

# A FAIL without a severity defaults to P0, the highest.
open_defects contains {"question": question, "severity": severity, "stage": stage, "source": name} if {
	some [question, name] in failed_cells
	cell := matrix.value.questions[question][name]
	severity := values.field_or_default(cell, "severity", "P0")
	stage := values.field_or_default(cell, "stage", object.get(dimensions, name, "S3"))
}

open_defects contains {"question": item.question, "severity": item.severity, "stage": stage, "source": item.id} if {
	some item in open_items
	stage := values.field_or_default(item, "stage", "S6")
}

failed_cells contains [question, name] if {
	some question, cells in matrix.value.questions
	some name, cell in cells
	cell.verdict == "FAIL"
}

# The open deferred items, by index.
open_items[i] := item if {
	some i, item in deferred.value.items
	item.status == "open"
}
