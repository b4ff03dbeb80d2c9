# METADATA
# description: Checks the release manifest for decisions and actions.
package mathmod.lib.release_manifest

import data.lib.finding
import data.mathmod.lib.errors

# The sorted names of the release rules that fail. The project is released exactly when there are none.
failed_rules := errors.rule_names(finding.filter_errors(gate.findings(["mathmod/release"], {})))
