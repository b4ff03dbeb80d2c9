# METADATA
# description: The refusals that several commands share.
package mathmod.lib.errors

import data.lib.finding
import data.lib.refusal
import data.mathmod.lib.commands
import data.mathmod.lib.documents
import data.mathmod.lib.values

# The refusal for an invalid stored document that agents write. An invalid draft gets ARTIFACT_INVALID instead.
refuse_corrupt_artifact(name) := refusal.build("ARTIFACT_CORRUPT", documents.format_load_error(name))

# The refusal for an invalid state file, which only commands write.
refuse_corrupt_state(error) := refusal.build_with_command("STATE_CORRUPT", finding.format(error), repair_command) if {
	repair_command := commands.format_action("protocol-init", ["--force"])
}

missing_reason_refusal := refusal.build("REASON_REQUIRED", "say why, with --reason") if {
	not values.is_text(object.get(input.flags, "reason", null))
}

# The refusal for the results of gate.findings. Undefined if none is an error. `errors` lists the failed rules.
refuse_on_errors(code, findings) := object.union(refusal.build(code, message), {"errors": rule_names(errors)}) if {
	errors := finding.filter_errors(findings)
	errors != []
	formatted := [finding.format(item) | some item in array.slice(errors, 0, 5)]
	message := concat("; ", array.concat(formatted, [$"and {count(errors) - 5} more" | count(errors) > 5]))
}

rule_names(findings) := sort({filepath.base(item.rule) | some item in findings})
