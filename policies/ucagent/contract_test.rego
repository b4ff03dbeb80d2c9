package ucagent.contract_test

import data.ucagent.lib.fixture_test

_contract_path := "o/A_functions_and_checks.md"

_line_map_path := "o/maps/A_line_func_map.txt"

_coverage_path := "o/tests/A_coverage_def.py"

_test_path := "o/tests/test_a.py"

_runtime_config_path := ".ucagent/runtime_config.json"

# Three lines.
_labels := "<FG-A> Tags such as <CK-*> are prose.\n<FC-B>\n- <CK-C> and <CK-D>\n"

_valid_files := {
	_contract_path: _labels,
	_line_map_path: concat("", [
		"# c\n\nFG-A/FC-B/CK-C : 1 - 2, 09-10 # c\nFG-A/FC-B/CK-C: 3-3\n",
		"IGNORE/FC-X/CK-Y: 4-4\nMISSMT/FC-X/CK-Y: 5-5\n",
	]),
	_coverage_path: `bins = {"CK-C": lambda d: d.a, "CK-D": Eq(1), "other": lambda d: True}`,
	_test_path: "def test_a(g):\n  g['FG-A'].mark_function('FC-B', test_a, ['CK-C', 'CK-*', g.name])\n",
	_runtime_config_path: _build_runtime_config({}),
}

_build_runtime_config(changes) := json.marshal(object.union(
	{"schema_version": 1, "DUT": "A", "OUT": "o", "runtime_options": {}, "more": []},
	changes,
))

_build_tree(files) := object.union(_valid_files, files)

_is_only_finding(rule, files, location) if {
	testing.report(_build_tree(files)) == [$"ucagent/contract/{rule} {location}"]
}

_has_finding_at(rule, files, location) if {
	_is_only_finding(rule, files, location)
	testing.places($"ucagent/contract/{rule}", _build_tree(files)) == [location]
	testing.places($"ucagent/contract/{rule}", _valid_files) == []
}

_is_passing(files) if testing.report(_build_tree(files)) == []

_append_to_contract(suffix) := {_contract_path: concat("", [_labels, suffix])}

test_valid_tree_passes_with_any_line_ending if {
	_is_passing({})
	_is_passing({path: concat("", ["\ufeff", replace(content, "\n", "\r\n")]) | some path, content in _valid_files})
}

test_duplicate_label if {
	_has_finding_at("duplicate-label", _append_to_contract("<CK-C>"), $"{_contract_path}:4")
	_is_only_finding("duplicate-label", _append_to_contract("\n<FC-B>"), $"{_contract_path}:5")
	_is_only_finding("duplicate-label", _append_to_contract("`<FG-A >`"), $"{_contract_path}:4")
	_is_passing({"o/B_functions_and_checks.md": _labels})
}

test_reused_label if _has_finding_at("reused-label", _append_to_contract("<FC-E>\n<CK-C>"), $"{_contract_path}:5")

test_orphan_label if {
	_has_finding_at("orphan-label", {_contract_path: "\n<FC-B>\n<CK-C><CK-D>"}, $"{_contract_path}:2")
	_is_only_finding("orphan-label", _append_to_contract("<FG-E>\n<CK-C>"), $"{_contract_path}:5")
}

test_childless_label if {
	_has_finding_at("childless-label", _append_to_contract("<FG-E>"), $"{_contract_path}:4")
	_is_only_finding("childless-label", _append_to_contract("<FG-E>\n<FC-F>"), $"{_contract_path}:5")
}

test_line_map_syntax if {
	_has_finding_at("line-map-syntax", {_line_map_path: "\nFG-A/FC-B/CK-C 1-2"}, $"{_line_map_path}:2")
	every line in ["Note: words", "FG-A/CK-C: 1-2", "IGNORE: 1-2", "FG-A/FC-B/CK-C/CK-D: 1-2", "FG-A/FC-B/CK-: 1-2"] {
		_is_only_finding("line-map-syntax", {_line_map_path: line}, $"{_line_map_path}:1")
	}
}

test_line_range if {
	_has_finding_at("line-range", {_line_map_path: "\nFG-A/FC-B/CK-C: 1-2, 3"}, $"{_line_map_path}:2")
	every range in ["10-9", "0-1", "00-1", "", "1-2,", "a-b", "1-", "-1-2", "1-2-3", "99999999999999999999-1"] {
		_is_only_finding("line-range", {_line_map_path: $"IGNORE/FC-B/CK-C: {range}"}, $"{_line_map_path}:1")
	}
}

test_line_map_unknown if {
	_has_finding_at("line-map-unknown", {_line_map_path: "\nFG-A/FC-X/CK-C: 1-2"}, $"{_line_map_path}:2")
}

test_duplicate_test if {
	_has_finding_at("duplicate-test", {_test_path: "def f(): pass\n@a\nasync def f(): pass"}, $"{_test_path}:3")
	_is_passing({_test_path: `
def _(): pass
def _(): pass
@typing.overload
def f(): pass
def f():
  def f(): pass
class A:
  def f(): pass
if a:
  def g(): pass
else:
  def g(): pass
`})
}

test_mark_function if {
	_has_finding_at(
		"mark-function",
		{_test_path: "def test_a(g):\n  g.mark_function('FC-B', test_b)\ndef test_b(): pass"},
		$"{_test_path}:2",
	)
	_is_only_finding(
		"mark-function",
		{_test_path: "def test_a(g):\n  g.mark_function('FC-B', func=gone)"},
		$"{_test_path}:2",
	)
	_is_passing({_test_path: "from api import *\ndef test_a(g):\n  g.mark_function('FC-B', gone)"})
	_is_passing({_test_path: `
from api import test_imported
def helper(g):
  g.mark_function('FC-B', test_a)
def test_a(g):
  g.mark_function('FC-B', test_imported)
  g.mark_function('FC-B', helper)
def test_b(g, test_a):
  g.mark_function('FC-B', test_a)
class TestA:
  def test_c(self, g):
    g.mark_function('FC-B', test_a)
`})
}

test_mark_unknown if {
	_has_finding_at(
		"mark-unknown",
		{_test_path: "\ng.mark_function('FC-B', f,\n  ['CK-C', 'CK-X'])"},
		$"{_test_path}:2",
	)
	every arguments in ["'FC-X', f", "'FC-B', f, 'CK-X'", "'FC-B', f, bin_name=('CK-X',)", "name='CK-C'"] {
		_is_only_finding("mark-unknown", {_test_path: $"g.mark_function({arguments})"}, $"{_test_path}:1")
	}
}

_build_coverage_file(expression) := {_coverage_path: concat("", [
	"def yes(d): return not 0\nbins = {'CK-C': Eq(1),\n 'CK-D': ",
	expression,
	"}",
])}

test_constant_predicate if {
	_has_finding_at("constant-predicate", _build_coverage_file("lambda d: d.a or True"), $"{_coverage_path}:3")
	_is_only_finding("constant-predicate", _build_coverage_file("yes"), $"{_coverage_path}:3")
}

test_placeholder_predicate if {
	_has_finding_at("placeholder-predicate", _build_coverage_file("lambda d: False"), $"{_coverage_path}:3")
}

test_coverage_missing if {
	_has_finding_at("coverage-missing", _append_to_contract("<CK-E>"), $"{_contract_path}:4")
	_is_passing({_coverage_path: ""})
}

test_fenced_yaml if {
	_has_finding_at("fenced-yaml", _append_to_contract("```yaml\na: 1\nb: c: d\n```"), $"{_contract_path}:6")
	_is_only_finding("fenced-yaml", {"o/a/b.md": "- a\n  ~~~YML\n  b: [1,\n  ~~~\n"}, "o/a/b.md:3")
	_is_only_finding("fenced-yaml", {"o/b.md": "```yaml\na: *gone\n```"}, "o/b.md:2")
	_is_passing({
		"o/b.md": "```yaml\na: &b !c 1\na: *b\n---\nd: {E}\n```\n```text\na: b: c\n```\n```yaml\n```",
		"outside.md": "```yaml\na: b: c\n```",
	})
}

test_runtime_config if {
	_has_finding_at(
		"runtime-config",
		{_runtime_config_path: _build_runtime_config({"schema_version": 2})},
		$"{_runtime_config_path}:1",
	)
	launch := {"config_file": null, "plugin_selectors": [], "plugin_workflow": null, "workflow_config_file": null}
	every changes in [
		{"schema_version": true}, {"DUT": " "}, {"OUT": null}, {"runtime_options": []},
		{"launch_context": {}}, {"launch_context": null}, {"launch_context": object.union(launch, {"a": 1})},
		{"plugin_options": {"a": []}}, {"plugin_options": {"a.Max_Tokens": 1}}, {"plugin_options": ["token"]},
	] {
		_is_only_finding(
			"runtime-config",
			{_runtime_config_path: _build_runtime_config(changes)},
			$"{_runtime_config_path}:1",
		)
	}
	_is_only_finding("runtime-config", {_runtime_config_path: "[]"}, $"{_runtime_config_path}:1")
	valid_fields := {"launch_context": launch, "plugin_options": {"a": null, "b": 1.5, "c": false}}
	_is_passing({_runtime_config_path: _build_runtime_config(valid_fields)})
}

test_nested_trees_give_a_finding_once if {
	inner := {"o/in/B_functions_and_checks.md": "<FG-I><FC-J><CK-C>"}
	_is_passing(object.union(inner, {_line_map_path: "FG-I/FC-J/CK-C: 1-1"}))
	_is_only_finding(
		"mark-unknown",
		object.union(inner, {"o/in/test_b.py": "g.mark_function('FC-B', f)"}),
		"o/in/test_b.py:1",
	)
	_is_only_finding("fenced-yaml", object.union(inner, {"o/in/b.md": "```yaml\n[\n```"}), "o/in/b.md:2")
	unparsable := _build_tree(object.union(inner, {"o/in/coverage_def.py": "("}))
	testing.report(unparsable) == ["core/input/unreadable o/in/coverage_def.py:1"]
}

test_symlinked_file_is_checked_once if {
	_is_only_finding(
		"line-range",
		{_line_map_path: "FG-A/FC-B/CK-C: 1", "o/again": {"link": "maps"}},
		$"{_line_map_path}:1",
	)
	_is_only_finding(
		"duplicate-label",
		object.union(_append_to_contract("<CK-C>"), {"again": {"link": "o"}}),
		$"{_contract_path}:4",
	)
}

test_paths_excluded_from_the_tree if {
	_is_passing({"o/build/test_b.py": "(", "o/a.egg-info/test_b.py": "(", "o/test_{{DUT}}.py": "("})
	guide := {"o/Guide_Doc/dut_functions_and_checks.md": "<CK-X>", _test_path: "g.mark_function('FC-B', f, 'CK-X')"}
	_is_only_finding("mark-unknown", guide, $"{_test_path}:1")
}

test_a_template_is_not_parsed if {
	files := {"A_functions_and_checks.md": _labels, "src/demo/t/test_a.py": "{% if a %}"}
	testing.places("core/input/unreadable", fixture_test.build_workflow(`template_dir="t"`, "", files)) == []
}

test_an_unreadable_file_is_one_finding if {
	every path in [_coverage_path, _test_path, _runtime_config_path] {
		testing.report(_build_tree({path: "("})) == [$"core/input/unreadable {path}:1"]
	}
	testing.report(_build_tree({_contract_path: {"link": "gone"}})) == [$"core/input/unreadable {_contract_path}:1"]
}
