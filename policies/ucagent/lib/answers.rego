# METADATA
# description: Builds the answers of the pack's decisions and actions. An error is {code, message}.
package ucagent.lib.answers

import data.lib.finding
import data.lib.objects
import data.ucagent.lib.display_paths

# Adds ok and errors to fields. The errors keep their order, without duplicates.
build(errors, fields) := object.union(fields, {"ok": count(unique_errors) == 0, "errors": unique_errors}) if {
	unique_errors := objects.remove_duplicates([error | some error in errors])
}

build_error(code, message) := {"code": code, "message": message}

# Prefixes message with location, which is any object with a path and a line.
build_error_at(code, location, message) := build_error(code, $"{display_paths.format_location(location)}: {message}")

# Converts the error-level results of gate.findings to answer errors.
convert_findings(findings) := [build_error_at(filepath.base(result.rule), result, result.message) |
	some result in finding.filter_errors(findings)
]
