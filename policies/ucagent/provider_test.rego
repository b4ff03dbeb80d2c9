package ucagent.provider_test

import data.ucagent.lib.fixture_test as fixture

_source_header := `from pathlib import Path
from ucagent.plugins import Plugin, PluginWorkflow
ROOT = Path(__file__).parent
`

# The source begins on line 4.
_build_from_source(source) := fixture.build_plugin(
	"",
	{fixture.provider_path: concat("", [_source_header, source, "\n"])},
)

_build_from_arguments(arguments) := _build_from_source($`get = Plugin({arguments}, assets=["parts.py"])`)

_build_project(arguments) := fixture.build_plugin($`assets=["parts.py"], {arguments}`, {})

_collect_findings(files) := [row |
	some row in testing.report(files)
	regex.match(`^(ucagent/provider|core)/`, row)
]

_is_only_finding_at(rule, files, location) if {
	_collect_findings(files) == [$"ucagent/provider/{rule} {location}"]
	testing.places($"ucagent/provider/{rule}", files) == [location]
	testing.places($"ucagent/provider/{rule}", _build_project("")) == []
}

_is_only_finding(rule, files, line) if _is_only_finding_at(rule, files, $"{fixture.provider_path}:{line}")

test_not_found if {
	_is_only_finding_at("not-found", _build_from_source("other = 1"), "ucagent-plugin.toml:3")
	_is_only_finding_at(
		"not-found",
		object.remove(_build_project(""), [fixture.provider_path]),
		"ucagent-plugin.toml:3",
	)
	_is_only_finding_at(
		"not-found",
		object.remove(_build_from_source(""), [fixture.provider_path, "ucagent-plugin.toml"]),
		"pyproject.toml:5",
	)
}

test_not_a_plugin if {
	every source in [
		"def get(a): return a", "def get(): pass", "def get(): return None", "get = {}", "class get: pass",
		"def get(): return PluginWorkflow('a', 'b')",
	] {
		_is_only_finding("not-a-plugin", _build_from_source(source), 4)
	}
}

test_opaque if {
	every source in ["get = Plugin(**a)", "def get():\n if a: return 1\n return 2", "from elsewhere import get"] {
		_is_only_finding("opaque", _build_from_source(source), 4)
	}
	_is_only_finding("opaque", _build_from_source("class Own(Plugin): pass\nget = Own()"), 5)
}

test_unresolved if {
	every arguments in ["api_version=f()", "checkers=[*a]", "command_requirements=[CommandRequirement('a', [b])]"] {
		_is_only_finding("unresolved", _build_project(arguments), 6)
	}
	_is_only_finding("unresolved", _build_from_arguments("'demo', other.VERSION, 'd', ROOT"), 4)
}

test_syntax_error_is_one_finding if {
	_collect_findings(_build_from_source("def get(:")) == [$"core/input/unreadable {fixture.provider_path}:4"]
	broken := fixture.build_plugin("checkers=[A]", {"src/demo/parts.py": "\nclass A(:\n"})
	_collect_findings(broken) == ["core/input/unreadable src/demo/parts.py:2"]
}

test_fields_of_later_cores if {
	_collect_findings(_build_project("manager_tools=[A], runtime_hooks=f(), command_factories=()")) == []
	_is_only_finding(
		"arguments",
		_build_project("command_requirements=[CommandRequirement('a', ['a'], runtime_hooks=())]"),
		6,
	)
}

test_arguments if {
	every arguments in ["colour=1", "name='demo'", "assets=[]", "command_requirements=[CommandRequirement('a')]"] {
		_is_only_finding("arguments", _build_project(arguments), 6)
	}
	_is_only_finding(
		"arguments",
		_build_project("command_requirements=[CommandRequirement('a', ['a'], [], [], [])]"),
		6,
	)
	_is_only_finding("arguments", _build_from_arguments("'demo', '1.0', descripton='d', root=ROOT"), 4)
}

test_not_a_sequence if {
	every arguments in ["skill_paths=('a')", "tool_factories=(get)", "workflows=PluginWorkflow('a', 'b')"] {
		_is_only_finding("not-a-sequence", _build_project(arguments), 6)
	}
}

test_item_type if {
	_is_only_finding("item-type", _build_project("workflows=['a']"), 6)
	_is_only_finding("item-type", _build_project("tool_factories=['a.b']"), 6)
	_is_only_finding("item-type", fixture.build_workflow("template_context_factory='f'", "", {}), 6)
	_collect_findings(fixture.build_workflow("template_context_factory=None", "", {})) == []
}

test_name_mismatch if _is_only_finding("name-mismatch", _build_from_arguments("'Demo', '1.0', 'd', ROOT"), 4)

test_version_format if {
	_is_only_finding("version-format", _build_from_arguments("'demo', 'one', 'd', ROOT"), 4)
	_is_only_finding("version-format", _build_from_arguments("'demo', 1.0, 'd', ROOT"), 4)
}

test_version_mismatch if {
	_is_only_finding("version-mismatch", _build_from_arguments("'demo', '1.1', 'd', ROOT"), 4)
	_collect_findings(_build_from_arguments("'demo', '1.0.0', 'd', ROOT")) == []
}

test_description if {
	_is_only_finding("description", _build_from_arguments("'demo', '1.0', ' ', ROOT"), 4)
	_is_only_finding("description", _build_from_arguments("'demo', '1.0', ('d',), ROOT"), 4)
}

test_api_version if {
	_is_only_finding("api-version", _build_project("api_version=2"), 6)
	_collect_findings(_build_project("api_version=1")) == []
}

test_root if {
	every root in ["ROOT / 'none'", "ROOT / 'parts.py'", "ROOT.parents[2]", "None"] {
		_is_only_finding("root", _build_from_arguments($"'demo', '1.0', 'd', {root}"), 4)
	}
}

test_empty if _is_only_finding("empty", fixture.build_plugin("checkers=()", {}), 5)

test_runtime_key_format if {
	every keys in ["'a..b'", "'a-b'", "1", "'a', 'a'"] {
		_is_only_finding("runtime-key-format", _build_project($"runtime_config_keys=[{keys}]"), 6)
	}
}

test_runtime_key_secret if {
	_is_only_finding("runtime-key-secret", _build_project("runtime_config_keys=['a.max_Tokens']"), 6)
}

test_runtime_key_value if {
	every value in ["[a]", "{c: 1}", ".inf", ".nan"] {
		_is_only_finding(
			"runtime-key-value",
			fixture.build_workflow("runtime_config_keys=['a.b']", $"a:\n  b: {value}", {}),
			6,
		)
	}
	_collect_findings(fixture.build_workflow("runtime_config_keys=['a.b', 'a.c', 'a.b.c']", "a: {b: '.inf'}", {})) == []
}
