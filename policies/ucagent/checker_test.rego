package ucagent.checker_test

import data.ucagent.lib.fixture_test as fixture

_parts_path := "src/demo/parts.py"

_declaration_location := $"{fixture.provider_path}:6"

# The source begins on line 3.
_build_project(items, source) := fixture.build_plugin(
	$"checkers=[{items}]",
	{_parts_path: $"from ucagent.checkers.base import Checker\nclass A(Checker): pass\n{source}\n"},
)

_collect_findings(files) := [row | some row in testing.report(files); startswith(row, "ucagent/checker/")]

_is_only_finding(rule, files, location) if {
	_collect_findings(files) == [$"ucagent/checker/{rule} {location}"]
	testing.places($"ucagent/checker/{rule}", files) == [location]
	testing.places($"ucagent/checker/{rule}", _build_project("A", "")) == []
}

test_not_a_checker if {
	every item in ["A()", "'A'", "f", "B"] {
		_is_only_finding(
			"not-a-checker",
			_build_project(item, "import abc\ndef f(): pass\nclass B(abc.ABC, object): pass"),
			_declaration_location,
		)
	}
	_collect_findings(_build_project("B, C, D, E", "from x import D\nclass B(A): pass\nclass C(D): pass")) == []
}

test_name_format if {
	_is_only_finding("name-format", _build_project("B", "class _B(A): pass\nB = _B"), _declaration_location)
}

test_duplicate if _is_only_finding("duplicate", _build_project("A, B", "B = A"), _declaration_location)

test_core_conflict if {
	_is_only_finding("core-conflict", _build_project("NopChecker", "class NopChecker(A): pass"), _declaration_location)
}

test_moved_name if {
	_is_only_finding("moved-name", _build_project("Recorder", "class Recorder(A): pass"), _declaration_location)
}

test_cross_plugin if {
	both := {concat("/", [directory, path]): content |
		some directory in ["p", "q"]
		some path, content in _build_project("A", "")
	}
	testing.places("ucagent/checker/cross-plugin", both) == [$"p/{_declaration_location}", $"q/{_declaration_location}"]
	testing.places("ucagent/checker/cross-plugin", _build_project("A", "")) == []
}

test_in_process_exec if {
	every source in ["exec(a)", "from runpy import run_path as r; r(a)", "def f(s): s.loader.exec_module(a)"] {
		_is_only_finding("in-process-exec", _build_project("A", source), $"{_parts_path}:3")
	}
	_collect_findings(_build_project("A", "import ast\nast.literal_eval(a); model.eval(); f().exec()")) == []
}

test_subprocess if {
	every source in ["import subprocess as s; s.run(a)", "def f(): g(['-I'], {'PYTHONPATH': a})"] {
		_is_only_finding("subprocess", _build_project("A", source), $"{_parts_path}:3")
	}
	bounded := "from subprocess import run\ndef f(): run('-I', timeout=1)\ndef g(): run('PYTHONPATH', **a)"
	_collect_findings(_build_project("A", bounded)) == []
}
