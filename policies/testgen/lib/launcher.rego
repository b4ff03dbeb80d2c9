# METADATA
# description: >-
#   Starts the pack's Python programs, which isolate pytest from the project's settings. A round that requests
#   build_run(directory, ...) must also apply build_effects(directory), and a later round removes `directory`.
package testgen.lib.launcher

import data.library.testgen.pytest as settings
import data.library.testgen.python as programs
import data.testgen.lib.owned_effect
import data.testgen.lib.tools

# Writes the programs and coverage.py's configuration to the temporary `directory`.
build_effects(directory) := [owned_effect.write_text(filepath.join(directory, name), content) |
	some name, content in object.union(
		{concat("", [module, ".py"]): code | some module, code in programs},
		{"coveragerc": settings.coveragerc},
	)
]

# A run of `program` with `args`. `request` has the workspace paths `test_path` and `sources`, and the program's own
# fields.
build_run(directory, program, args, request) := {
	"argv": array.concat([tools.interpreter, "-B", absolute_path($"{directory}/{program}.py")], args),
	"stdin": json.marshal(object.union(request, {
		"root": input.root,
		"test_path": absolute_path(request.test_path),
		"sources": [absolute_path(path) | some path in request.sources],
		"temporary_directory": absolute_path(directory),
		"kept_options": settings.kept_options,
		"ini_overrides": settings.ini_overrides,
	})),
	"keep_tail": true,
	"env": {
		"COVERAGE_RCFILE": absolute_path($"{directory}/coveragerc"),
		# The default core of Python 3.14 cannot attribute lines to tests.
		"COVERAGE_CORE": "ctrace",
		"TMPDIR": absolute_path(directory),
		"PYTHONDONTWRITEBYTECODE": "1",
		"PYTHONHASHSEED": "0",
	},
}

absolute_path(path) := filepath.join(input.root, path)
