package ucagent.requirements_test

import data.ucagent.lib.fixture_test as fixture

_provider_location := [$"{fixture.provider_path}:6"]

# The metadata goes on line 2 of pyproject.toml.
_build_project(arguments, metadata) := fixture.build_plugin(arguments, {
	"pyproject.toml": replace(fixture.pyproject, "[project]\n", $"[project]\n{metadata}\n"),
	fixture.workflow_path: "",
})

_is_only_finding(rule, arguments, metadata, locations) if {
	testing.places($"ucagent/requirements/{rule}", _build_project(arguments, metadata)) == locations
	report := testing.report(_build_project(arguments, metadata))
	count([1 | some result in report; startswith(result, "ucagent/requirements/")]) == count(locations)
}

_format_workflows(requirements) := $"workflows=[{workflow}]" if {
	workflow := $`PluginWorkflow("main", "flow.yaml", python_requirements={requirements})`
}

test_ucagent_format if {
	_is_only_finding(
		"ucagent-format",
		`requires_ucagent="26.9"`,
		`dependencies = ["UCAgent>=26.9"]`,
		_provider_location,
	)
	_is_only_finding("ucagent-format", "requires_ucagent=26.9", "", _provider_location)
	_is_only_finding("ucagent-format", `requires_ucagent=""`, "", [])
	_is_only_finding("ucagent-format", "requires_ucagent=elsewhere()", `dependencies = ["UCAgent>=26.9"]`, [])
}

test_ucagent_range if {
	requested := `requires_ucagent=">=26.9, <27"`
	_is_only_finding("ucagent-range", requested, `dependencies = ["ucagent<27.0,>=26.9"]`, [])
	_is_only_finding("ucagent-range", requested, `dynamic = ["dependencies"]`, [])
	_is_only_finding("ucagent-range", requested, `dependencies = ["UCAgent>=26.9"]`, _provider_location)
	_is_only_finding("ucagent-range", requested, "", _provider_location)
	_is_only_finding("ucagent-range", "", `dependencies = ["UCAgent>=26.9"]`, [$"{fixture.provider_path}:5"])
}

test_python_format if {
	_is_only_finding("python-format", `python_requirements=["a 1.0"]`, `dependencies = ["a==1.0"]`, _provider_location)
	_is_only_finding("python-format", _format_workflows("[3]"), "", _provider_location)
	_is_only_finding(
		"python-format",
		`python_requirements=["a==1.0"]`,
		`dependencies = ["a=1.0"]`,
		["pyproject.toml:2"],
	)
	_is_only_finding("python-format", `python_requirements=["a"]`, `dependencies = "a"`, ["pyproject.toml:2"])
	valid := `["a[x]>=1; os_name == 'nt'", "b @ file:///b.whl"]`
	_is_only_finding("python-format", $"python_requirements={valid}", $"dependencies = {valid}", [])
}

test_not_in_metadata if {
	optional := `optional-dependencies.more = ["A.b"]`
	_is_only_finding("not-in-metadata", `python_requirements=["a_b"]`, optional, _provider_location)
	_is_only_finding("not-in-metadata", _format_workflows(`["a_b"]`), optional, [])
	_is_only_finding("not-in-metadata", _format_workflows(`["a_b"]`), "", _provider_location)
	_is_only_finding("not-in-metadata", _format_workflows(`["a_b"]`), `dynamic = ["optional-dependencies"]`, [])
	_is_only_finding("not-in-metadata", `python_requirements=["a_b"]`, `dynamic = ["dependencies"]`, [])
}

test_not_declared if {
	_is_only_finding("not-declared", "", `dependencies = ["UCAgent", "a"]`, ["pyproject.toml:2"])
	_is_only_finding("not-declared", _format_workflows(`["A"]`), `dependencies = ["a"]`, [])
	_is_only_finding("not-declared", "python_requirements=[elsewhere()]", `dependencies = ["a"]`, [])
	_is_only_finding("not-declared", "workflows=elsewhere()", `dependencies = ["a"]`, [])
}

test_range_differs if {
	_is_only_finding("range-differs", `python_requirements=["a>=1"]`, `dependencies = ["a>=1,<2"]`, _provider_location)
	_is_only_finding(
		"range-differs",
		`python_requirements=["a>=1"]`,
		`dependencies = ["a>=2; os_name=='nt'", "a >= 1.0"]`,
		[],
	)
}

test_command_format if {
	every item in [
		`"yosys"`,
		`CommandRequirement(" ", ["y"])`,
		`CommandRequirement("Y", ())`,
		`CommandRequirement("Y", ["y", ""])`,
		`CommandRequirement("Y", ["y"], required_subcommands=[1])`,
	] {
		_is_only_finding("command-format", $"command_requirements=[{item}]", "", _provider_location)
	}
	_is_only_finding(
		"command-format",
		`command_requirements=[CommandRequirement("Y", ["y", other()], ()), other()]`,
		"",
		[],
	)
}
