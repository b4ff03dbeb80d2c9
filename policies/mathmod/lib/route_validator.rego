# METADATA
# description: Evaluates the S2 gate for one route.
package mathmod.lib.route_validator

import data.lib.finding
import data.library.mathmod.files

# The gate's errors for the route of `question`, excluding those in files that no route depends on.
validate_route(question, mode) := [error |
	some error in finding.filter_errors(gate.findings(["mathmod/s2"], {"question": question, "mode": mode}))
	not error.path in {files[name].path | some name in ["question_graph", "assumption_ledger", "reviews", "work_requests"]}
]
