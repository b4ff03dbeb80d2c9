# METADATA
# description: Finds the script that a run's argv executes.
package mathmod.lib.command_line

# The sorted indexes of the items of `argv` that run one of the files `code` from the directory `cwd`. For an option
# with a value, such as -m src.q1, it is the index of the option.
script_indexes(argv, cwd, code) := [i |
	some i, _ in argv
	{filepath.join(cwd, path) | some path in _script_paths(argv, i)} & code != set()
]

_script_paths(argv, i) := array.concat([argv[i]], [path | some path in _option_paths(argv[i], argv[i + 1])])

_option_paths("-m", value) := [$"{path}.py", $"{path}/__main__.py"] if path := replace(value, ".", "/")

# A MATLAB, Octave or R statement that does nothing but run one file.
_option_paths(option, value) := [path, $"{path}.m"] if {
	option in {"-batch", "-r", "-e", "--eval"}
	some pattern in [
		`^\s*(?:run|source)\s*\(\s*['"]([^'"]+)['"](?:\s*,\s*\w+\s*=\s*['"]?[\w-]+['"]?)*\s*\)`,
		`^\s*run\s+([^\s;,'"(]+)`,
		`^\s*(\w+)`,
	]
	[[_, path]] := regex.find_all_string_submatch_n(concat("", [pattern, _statement_end]), value, 1)
}

_statement_end := `[\s;,]*(?:(?:exit|quit)[\s;]*)?$`
