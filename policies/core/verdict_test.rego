package core.verdict_test

import data.core.verdict

test_only_an_error_fails_a_gate if {
	verdict.status == "fail" with input as {"levels": ["note", "error"]}
	verdict.status == "pass" with input as {"levels": ["note", "warning"], "needs": ["pass"]}
}

test_a_warning_fails_a_strict_gate if {
	verdict.status == "fail" with input as {"levels": ["warning"], "strict": true}
	verdict.status == "pass" with input as {"levels": ["note"], "strict": true}
}

test_a_dependency_that_did_not_pass_blocks if {
	verdict.status == "blocked" with input as {"needs": ["pass", "fail"]}
	verdict.status == "blocked" with input as {"needs": ["blocked"]}
}

test_a_run_passes_only_if_every_gate_did if {
	verdict.outcome == "pass" with input as {"statuses": ["pass"]}
	verdict.outcome == "fail" with input as {"statuses": ["pass", "blocked"]}
	verdict.outcome == "fail" with input as {"statuses": []}
}
