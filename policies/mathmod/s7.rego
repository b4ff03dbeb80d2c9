package mathmod.s7

import data.lib.finding
import data.library.mathmod.audit_items
import data.library.mathmod.method_library
import data.mathmod.lib.claims
import data.mathmod.lib.defects
import data.mathmod.lib.paper
import data.mathmod.lib.plan
import data.mathmod.lib.project
import data.mathmod.lib.project_files
import data.mathmod.lib.selections
import data.mathmod.lib.values

# METADATA
# title: Each question is reviewed in all seven dimensions
# description: The dimensions are intent, assumptions, model, solve, results, validation and answer.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Attack the question in that dimension, and record a PASS or a FAIL.
findings["cell-missing"] contains _build_matrix_finding([question], $"{question} has no cell for {missing}") if {
	some question in project.questions
	missing := _format_missing_cells(question, object.keys(defects.dimensions))
}

# METADATA
# title: A PASS describes what was checked
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Add a note that describes what was checked, and how.
findings["pass-without-note"] contains _build_matrix_finding(
	[question, name],
	$"the PASS of {_format_cell(question, name)} has no note",
) if {
	some question, cells in defects.matrix.value.questions
	some name, cell in cells
	cell.verdict == "PASS"
	not values.is_text(object.get(cell, "note", null))
}

# METADATA
# title: A FAIL is actionable
# description: Its location, symptom, minimal_fix or severity is missing.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: State the defect's location, symptom, minimal fix and severity (P0, P1 or P2).
findings["finding-incomplete"] contains _build_matrix_finding([question, name], message) if {
	some [question, name] in defects.failed_cells
	missing := [field |
		some field in ["location", "symptom", "minimal_fix", "severity"]
		not values.is_text(object.get(defects.matrix.value.questions[question][name], field, null))
	]
	missing != []
	message := $"the FAIL of {_format_cell(question, name)} has no {concat(", ", missing)}"
}

# METADATA
# title: A medium- or high-risk question is audited for its method
# description: A question in the medium or high band has no cell for an audit item of its selected method's family.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Audit the item, and add a cell with its name.
findings["deep-dive-missing"] contains _build_matrix_finding([question], message) if {
	some question in project.questions
	band := plan.questions[question].risk_band
	band != "low"
	method := selections.selected_method(question)
	missing := _format_missing_cells(question, {item | some item in audit_items[method_library.methods[method].family]})
	message := $"{question} is of {band} risk and uses {method}, but has no cell for {missing}"
}

# METADATA
# title: Tables and derivations are reviewed
# description: No rule recomputes such a claim, so a reviewer must.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Check the claim, and list its id under claims in a cell of the review matrix.
findings["claim-unreviewed"] contains claims.build_finding(i, "id", message) if {
	defects.matrix
	some i, claim in claims.filter_by_type({"table", "derivation"})
	not claim.id in _reviewed_claim_ids
	message := $"no cell of the review matrix lists the {claim.type} claim {text.show(claim.id)}"
}

# METADATA
# title: The review matrix matches the current paper
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Review the paper again, and put the matrix without paper_sha256, which is then filled in.
findings["matrix-stale"] contains finding.at(defects.matrix, ["paper_sha256"], message) if {
	recorded := defects.matrix.value.paper_sha256
	recorded != project_files.hash_file(paper.path)
	message := $"{paper.path} is not the paper that was reviewed: its hash is not {text.show(recorded)}"
}

# METADATA
# title: No serious defect is open
# description: A FAIL cell or an open deferred item is P0 or P1.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Run "evaluate do mathmod.repair-plan", fix the defect, and review again.
findings["open-blocker"] contains violation if {
	some [severity, violation] in _open_findings
	severity in {"P0", "P1"}
}

# METADATA
# title: No minor defect is open
# description: A FAIL cell or an open deferred item is P2.
# custom:
#   strength: SHOULD
#   source: mathmod-pipeline
#   fix: Fix it if there is time.
findings["open-minor"] contains violation if some ["P2", violation] in _open_findings

_open_findings contains [cell.severity, _build_matrix_finding([question, name], message)] if {
	some [question, name] in defects.failed_cells
	cell := defects.matrix.value.questions[question][name]
	symptom := concat("", [$": {text.show(description)}" | description := cell.symptom; values.is_text(description)])
	message := $"{_format_cell(question, name)} fails as {cell.severity}{symptom}"
}

_open_findings contains [item.severity, finding.at(defects.deferred, ["items", i], message)] if {
	some i, item in defects.open_items
	message := $"{text.show(item.id)} is open as {item.severity}: {text.show(item.reason)}"
}

_reviewed_claim_ids contains id if {
	some cells in defects.matrix.value.questions
	some cell in cells
	some id in cell.claims
}

_format_missing_cells(question, names) := concat(", ", missing) if {
	missing := names - object.keys(object.get(defects.matrix.value.questions, question, {}))
	missing != set()
}

_format_cell(question, name) := text.pointer([question, name])

_build_matrix_finding(pointer, message) := finding.at(defects.matrix, array.concat(["questions"], pointer), message)
