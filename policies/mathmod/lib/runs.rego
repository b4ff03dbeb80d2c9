# METADATA
# description: The recorded runs. A run is successful if its manifest row has that status and its receipt is valid.
package mathmod.lib.runs

import data.lib.finding
import data.mathmod.lib.documents
import data.mathmod.lib.project_files
import data.mathmod.lib.validity

# Undefined if the run manifest is invalid.
doc := documents.read_valid("run_manifest")

receipt_path(id) := $".mathmod/receipts/runs/{id}.json"

# The receipt of each row whose status is "success", as a document or {path, error}.
receipts[row.run_id] := workspace.read_with(receipt_path(row.run_id), {"optional": true}) if {
	some row in doc.value.runs
	row.status == "success"
}

# Each successful run's receipt, by its id.
successful[id] := receipt.value if {
	some id, receipt in receipts
	not id in object.keys(receipt_errors)
}

# The ids of the successful runs that predate the latest invalidation of one of their questions.
invalidated contains id if {
	some id, receipt in successful
	outdated_questions(receipt) != []
}

outdated_questions(receipt) := [question |
	some question in receipt.questions
	object.get(receipt, ["compute_epochs", question], 0) != validity.compute_epoch(question)
]

# A finding for each run whose record is invalid, by run id.
receipt_errors[id] := _receipt_error(id, indexes) if some id, indexes in _row_indexes

_row_indexes[row.run_id] contains index if some index, row in doc.value.runs

_receipt_error(id, indexes) := finding.at(
	doc,
	["runs", max(indexes), "run_id"],
	$"the run {id} is listed more than once",
) if {
	count(indexes) > 1
} else := finding.at_place(error, $"the receipt of the run {id} cannot be used: {error.message}") if {
	error := receipts[id].error
} else := finding.at_place(first, $"the receipt of the run {id} is malformed: {first.message}") if {
	first := min(finding.of_shape(receipts[id], "mathmod.#RunReceipt"))
} else := finding.at(receipts[id], [key], $"the receipt of the run {id} {problem}") if {
	[key, problem] := _receipt_mismatch(receipts[id].value, doc.value.runs[max(indexes)])
}

_receipt_mismatch(receipt, row) := ["", "does not have the hash that the run manifest records"] if {
	project_files.hash_file(receipt_path(row.run_id)) != row.receipt_sha256
} else := ["run_id", $"has the id {text.show(receipt.run_id)}"] if {
	receipt.run_id != row.run_id
} else := ["exit_code", $"has the exit code {receipt.exit_code}"] if {
	receipt.exit_code != 0
} else := ["started_at", "has a start or an end that is no RFC 3339 time"] if {
	null in {time.instant(receipt.started_at), time.instant(receipt.finished_at)}
} else := ["finished_at", $"ends at {receipt.finished_at}, before it starts"] if {
	time.instant(receipt.finished_at) < time.instant(receipt.started_at)
}
