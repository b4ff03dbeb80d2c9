package mathmod.do.audit

import data.lib.paths
import data.mathmod.lib.audit_report
import data.mathmod.lib.auditor
import data.mathmod.lib.documents
import data.mathmod.lib.project
import data.mathmod.lib.validity

# No report is written in a directory that is not a project.
refusal := project.refusal if {
	documents.is_missing("project")
	paths.is_missing(".mathmod")
} else := validity.refusal

runs := auditor.runs

memo := auditor.memo

effects := audit_report.effects

answer := audit_report.answer if not runs

failed if answer.error
