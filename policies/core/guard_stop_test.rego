package core.guard_stop_test

import data.core.guard_stop

_errors := [{"path": "a.yaml", "line": 3, "message": "bad", "rule": "p/g/r", "fix": ""}]

test_one_error if {
	reply := guard_stop.reply with input as {"error_count": 1, "errors": _errors}
	reply.decision == "block"
	array.slice(reply.lines, 0, 2) == ["The work is not done: evaluate finds 1 error.", "a.yaml:3: bad [p/g/r]"]
	count(reply.lines) == 3
}

test_omitted_errors if {
	reply := guard_stop.reply with input as {"error_count": 3, "errors": _errors}
	reply.lines[0] == "The work is not done: evaluate finds 3 errors."
	reply.lines[2] == "And 2 more."
}

test_no_verdict if {
	reply := guard_stop.reply with input as {"error_count": 0, "failure": "no such file"}
	reply.lines[0] == "evaluate cannot tell whether the work is done: no such file"
}
