package mathmod.s4

import data.lib.finding
import data.lib.paths
import data.mathmod.lib.contract
import data.mathmod.lib.result_scope as scope
import data.mathmod.lib.table_violations

# METADATA
# title: Every artifact exists and is not empty
# description: The other rules are skipped for such an artifact.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Compute the result, or correct its path in the contract.
findings.exists contains finding.in_file(path, $"{path} {_format_missing_reason(path)}") if {
	some entry in scope.entries
	path := contract.artifacts[contract.path_key(entry.path)].path
	not scope.nonempty_artifacts[path]
}

# METADATA
# title: The sheets and columns that a rule names exist
# description: A sheet or column is missing, or a name matches two columns. The rule is not evaluated further.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Correct the name or the file's header, or name the column by its letter, as $B.
findings["unknown-column"] contains finding.at(contract.doc, ["rules", i, name.field], message) if {
	some i, outcome in scope.outcomes
	some name in outcome.unknown
	message := table_violations.format_unknown_name(scope.rules[i], name)
}

# METADATA
# title: A template is filled in
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Write the results into the template's blank cells.
findings["template-unfilled"] contains finding.in_file(path, $"{path} holds no value that its template lacks") if {
	some i, outcome in scope.outcomes
	outcome.unfilled
	path := scope.rules[i].artifact
}

# METADATA
# title: A table has the columns that its rule names
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Write exactly these columns, in this order.
findings.columns contains violation if some violation in _failures.columns

# METADATA
# title: A table's row count is within its limits
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Correct the code that writes the file, and compute again.
findings["row-count"] contains violation if some violation in _failures.row_count

# METADATA
# title: A result keeps its template's sheets, cells and merged ranges
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Fill in a copy of the template, without changing its existing content.
findings.template contains violation if some violation in _failures.template

# METADATA
# title: The cells are numbers
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Correct the code that writes the file, and compute again.
findings.numeric contains violation if some violation in _failures.numeric

# METADATA
# title: No cell is blank
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Correct the code that writes the file, and compute again.
findings["not-blank"] contains violation if some violation in _failures.not_blank

# METADATA
# title: The numbers have no more decimal places than allowed
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Round the numbers as they are written.
findings.decimals contains violation if some violation in _failures.decimals

# METADATA
# title: The numbers are within their limits
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Correct the code that writes the file, and compute again.
findings.range contains violation if some violation in _failures.range

# METADATA
# title: The numbers are integers
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Correct the code that writes the file, and compute again.
findings.integer contains violation if some violation in _failures.integer

# METADATA
# title: Every cell is one of the allowed values
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Correct the code that writes the file, and compute again.
findings.allowed contains violation if some violation in _failures.allowed

# METADATA
# title: No two rows have the same key
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Correct the code that writes the file, and compute again.
findings.unique contains violation if some violation in _failures.unique

# METADATA
# title: Each column is monotonic in the declared direction
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Correct the code that writes the file, and compute again.
findings.monotonic contains violation if some violation in _failures.monotonic

# METADATA
# title: The totals are within their limits
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Correct the code that writes the file, and compute again.
findings.sum contains violation if some violation in _failures.sum

# METADATA
# title: The CEL expression is true
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Correct the code that writes the file, or the expression.
findings.expr contains violation if some violation in _failures.expr

_failures[rule.kind] contains table_violations.build_finding(rule, failure) if {
	some i, outcome in scope.outcomes
	rule := scope.rules[i]
	some failure in outcome.offences
}

_failures[rule.kind] contains {"path": rule.artifact, "line": 1, "message": message} if {
	some i, outcome in scope.outcomes
	listed_count := count(outcome.offences)
	outcome.total > listed_count
	rule := scope.rules[i]
	message := $"the rule {text.show(rule.id)} has {outcome.total} violations, of which {listed_count} are listed"
}

_format_missing_reason(path) := "is empty" if {
	paths.is_file(path)
} else := "does not exist" if {
	paths.is_missing(path)
} else := "is not a file"
