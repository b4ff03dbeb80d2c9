package ucagent.tool_test

import data.ucagent.lib.fixture_test as fixture

_parts_path := "src/demo/parts.py"

_source_header := `from ucagent.tools.uctool import UCTool
class A(UCTool): name: str = "A"; args_schema = 1
class Bare(UCTool): pass
class Plain: name = "Check"
def first(context): return [A(name="First")]
def make(context):
 `

# The body of the second factory begins on line 7.
_build_project(body) := fixture.build_plugin("tool_factories=[first, make]", {_parts_path: $"{_source_header}{body}\n"})

_build_with_workflow(content) := fixture.build_plugin(
	`tool_factories=[make], workflows=[PluginWorkflow("main", "flow.yaml")]`,
	{"src/demo/parts.py": $"{_source_header}return A()\n", "src/demo/flow.yaml": content},
)

_collect_findings(files) := [row | some row in testing.report(files); startswith(row, "ucagent/tool/")]

_is_only_finding(rule, files, line) if {
	_collect_findings(files) == [$"ucagent/tool/{rule} {_parts_path}:{line}"]
	testing.places($"ucagent/tool/{rule}", files) == [$"{_parts_path}:{line}"]
	testing.places($"ucagent/tool/{rule}", _build_project("return [A(**context.shared), context.tool()]")) == []
}

test_not_a_tool if _is_only_finding("not-a-tool", _build_project("tool = Plain()\n return tool,"), 7)

test_args_schema if _is_only_finding("args-schema", _build_project("return Bare()"), 7)

test_duplicate if {
	_is_only_finding("duplicate", _build_project("return [A(),\n A(**context.shared)]"), 8)
	_is_only_finding("duplicate", _build_project("return A(name='First')"), 7)
	_collect_findings(_build_project("if context: return [A(), A(name='First')]\n return [A()]")) == []
}

test_core_conflict if {
	_is_only_finding("core-conflict", _build_project("if context:\n  a = A(name='Check')\n  return [a]\n return []"), 8)
	_is_only_finding("core-conflict", _build_project("return [] if context else [A(name='Check')]"), 7)
}

test_optional_name if _is_only_finding("optional-name", _build_project("return A(name='Reflect')"), 7)

test_cross_plugin if {
	both := {concat("/", [directory, path]): content |
		some directory in ["p", "q"]
		some path, content in _build_project("pass")
	}
	testing.places("ucagent/tool/cross-plugin", both) == [$"p/{_parts_path}:5", $"q/{_parts_path}:5"]
	testing.places("ucagent/tool/cross-plugin", _build_project("pass")) == []
}

test_filtered if {
	_is_only_finding("filtered", _build_with_workflow("tools: {ignore_tools: ['A*']}"), 7)
	_is_only_finding("filtered", _build_with_workflow("tools: {selected_tools: [B, ., '(']}"), 7)
	every content in ["", "tools: {selected_tools: [B, '*']}", "tools: {selected_tools: ['{X}']}"] {
		_collect_findings(_build_with_workflow(content)) == []
	}
}
