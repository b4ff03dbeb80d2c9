package core.guard_call_test

import data.core.guard_call

_build_reply(facts) := reply if {
	# regal ignore:with-outside-test-context
	reply := guard_call.reply with input as object.union({"can_ask": true}, facts)
}

_build_write_facts(kind, op, is_broken) := {"writes": [write]} if {
	write := {"path": "/p/a", "kind": kind, "op": op, "is_broken": is_broken}
}

_build_install_facts(flags) := {"commands": [{"args": array.concat(["install", "claude"], flags), "needs_user": false}]}

test_settings_are_denied if {
	_build_reply(_build_write_facts("settings", "maybe", false)).decision == "deny"
	_build_reply(_build_write_facts("baseline", "write", false)).decision == "deny"
	_build_reply(_build_write_facts("settings", "folder", false)).decision == "none"
}

test_protected_writes_need_the_user if {
	every kind in ["policy", "data", "host-settings", "boundary"] {
		_build_reply(_build_write_facts(kind, "write", false)).decision == "ask"
		denied := _build_reply(object.union(_build_write_facts(kind, "write", false), {"can_ask": false}))
		denied.decision == "deny"
		endswith(denied.lines[0], $"ask the user to make it. [{kind}]")
	}
}

test_a_broken_policy_may_be_written_but_not_removed if {
	_build_reply(_build_write_facts("policy", "write", true)).decision == "none"
	_build_reply(_build_write_facts("policy", "remove", true)).decision == "ask"
}

test_install_remove if {
	_build_reply(_build_install_facts(["--remove"])).lines == ["`evaluate install --remove` is the user's decision."]
	_build_reply(_build_install_facts(["--remove", "--dry-run", "--dry-run=false"])).decision == "ask"
	_build_reply(_build_install_facts(["--remove", "--dry-run"])).decision == "none"
	_build_reply(_build_install_facts(["--remove=false"])).decision == "none"
	_build_reply(_build_install_facts([])).decision == "none"
}

test_declared_commands if {
	command := {"args": ["do", "a.b"], "name": "a.b", "needs_user": true}
	_build_reply({"commands": [command]}).lines == ["`evaluate do a.b` is the user's decision."]
	with_flag := object.union(command, {"needs_user": false, "user_flags": ["--c"]})
	_build_reply({"commands": [with_flag]}).lines == ["`evaluate do a.b --c` is the user's decision."]
	_build_reply({"commands": [object.union(command, {"args": ["do", "a.b", "-h"]})]}).decision == "none"
}

test_a_denial_outranks_a_prompt if {
	prompt := {"code": "a", "message": "A.", "needs_user": true}
	_build_reply({"denials": [prompt]}) == {"decision": "ask", "lines": ["A. [a]"]}
	denial := {"code": "b", "message": "B.", "needs_user": false}
	_build_reply({"denials": [prompt, denial]}) == {"decision": "deny", "lines": ["B. [b]"]}
}

test_failures if {
	_build_reply({"failures": [{"message": "x"}, {"message": "y", "pack": "p", "directory": "/d"}]}).lines == [
		"evaluate cannot check this call: x",
		"evaluate cannot check this call: the guard of p in /d: y",
	]
}

test_lines_are_truncated if {
	_build_reply({"failures": [{"message": i} | some i in numbers.range(1, 7)]}).lines[5] == "And 2 more."
	count(_build_reply({"failures": [{"message": i} | some i in numbers.range(1, 5)]}).lines) == 5
}
