package workflow.dispatch_test

import data.workflow.fixture_test as fx

_assert_findings(rule, replacements, lines) if {
	fx.assert_findings($"dispatch/{rule}", fx.edit_manifest(replacements), [fx.manifest_line(line) | some line in lines])
}

test_no_acceptor if _assert_findings("no-acceptor", {"accepts: [code, test]": "accepts: [code]"}, [22])

test_global_context if {
	every path in [".", "./", ".cannbot/"] {
		_assert_findings("global-context", {"request.md": path}, [19])
	}
}

test_excess_permission if {
	_assert_findings("excess-permission", {"write: [code]": "write: [code, doc]"}, [10])
	_assert_findings("excess-permission", {"  user:": "  idle: {external: true, write: [doc]}\n  user:"}, [])
}

test_missing_permission if {
	_assert_findings("missing-permission", {"path: src/": "path: src/docs/"}, [21])
	_assert_findings("missing-permission", {"path: src/": "path: src/docs"}, [])
	_assert_findings("missing-permission", {"test_it.py": "test_it.c"}, [22])
	_assert_findings("missing-permission", {"test_it.py": "test_it.PY"}, [])
	_assert_findings("missing-permission", {"tests/test_it.py": "tests/"}, [])
}

test_unbounded_loop if {
	_assert_findings("unbounded-loop", {", max_rounds: 1": "", "max_rounds: 2": "max_rounds: 0"}, [22, 23])
}

test_no_deliverable if _assert_findings("no-deliverable", {"outputs: [code], ": ""}, [21])

test_no_metric if _assert_findings("no-metric", {"Builds.": `" "`, "64.8": "0"}, [21])

test_rewrites_upstream if _assert_findings("rewrites-upstream", {"outputs: [tests]": "outputs: [tests, design]"}, [22])
