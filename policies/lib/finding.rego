# METADATA
# description: Builds, filters and formats findings, so that a rule contains only its own logic.
package lib.finding

# A finding at the key or item that `pointer` selects in `doc`.
at(doc, pointer, message) := at_place(document.place(doc, pointer), message)

# A finding at `location`, which is any object with `path`, `line` and `column`, such as a parse error.
at_place(location, message) := {
	"path": location.path,
	"line": location.line,
	"column": location.column,
	"message": message,
}

# A finding about a whole file, such as a missing field. It is reported on line 1.
in_file(path, message) := {"path": path, "message": message}

# Overrides the rule's fix for one finding. An empty `fix` keeps the rule's.
with_fix(finding, fix) := object.union(finding, {"fix": fix})

# The fix for a misspelled name. It is empty if `name`, the suggestion, is empty.
rename_to("") := ""

rename_to(name) := $"Rename it to \"{name}\"." if name != ""

# The finding for one violation that schema.check returned for `doc`.
of_violation(doc, violation) := with_fix(at(doc, violation.pointer, violation.message), violation.fix)

# The set of findings for all violations of the CUE `definition` in `doc`.
of_shape(doc, definition) := {of_violation(doc, violation) |
	some violation in schema.check(definition, doc.value, [])
}

# The results of gate.findings whose level is "error", as an array in the original order.
filter_errors(findings) := [finding | some finding in findings; finding.level == "error"]

# Formats a finding or a parse error as "PATH:LINE: MESSAGE". The line defaults to 1.
format(finding) := $"{finding.path}:{object.get(finding, "line", 1)}: {finding.message}"
