package testgen.do.scan

import data.lib.effect
import data.lib.paths
import data.library.testgen.protocol
import data.testgen.lib.closed_runs
import data.testgen.lib.commands
import data.testgen.lib.files
import data.testgen.lib.function_traits
import data.testgen.lib.history
import data.testgen.lib.refusals
import data.testgen.lib.run
import data.testgen.lib.selection
import data.testgen.lib.test_paths

refusal := refusals.build("outside-boundary", $"{run.baseline_path} is outside test/ and .test/") if {
	not files.is_in_test_dirs(run.baseline_path)
} else := refusals.build("baseline-exists", $"there is a baseline at {run.baseline_path} already") if {
	files.exists(run.baseline_path)
} else := object.union(refusals.build("no-sources", message), {"excluded": selection.excluded}) if {
	_scanned_entries == {}
	message := $"no Python file in {concat(", ", selection.source_dirs)} defines a function"
} else := {"error": "no-changes", "message": "closed runs have tested every function; --all takes them again"} if {
	_entries == {}
} else := object.union(refusals.build("baseline-exists", message), {"command": next_command}) if {
	directory := min(_nested_run_dirs)
	message := $"{directory} has a run that is not closed; continue it, or omit it with --exclude-dirs"
	next_command := shell.join(["evaluate", "ask", "testgen.next", "--root", filepath.join(input.root, directory)])
}

effects := [effect.write_json(run.baseline_path, {
	"version": "1.0",
	"generated_at": input.now,
	"languages": ["python"],
	"test_frameworks": {"python": "pytest"},
	"source_dirs": selection.source_dirs,
	"coverage_config": object.union_n([protocol.coverage_config, _thresholds, {"exclude_dirs": selection.exclude_dirs}]),
	"files": _entries,
})]

answer := {
	"file_count": count(_entries),
	"function_count": sum([count(entry.functions) | some entry in _entries]),
	"files": {path: count(entry.functions) | some path, entry in _entries},
	"excluded": selection.excluded,
	"unchanged": sort(_unchanged_sources),
	"skipped": [selection.source_paths[i] | some i, doc in _docs; doc.error],
	"command": commands.format_action("doctor", []),
}

# A threshold that the last run raised stays raised.
_thresholds[name] := max([minimum, protocol.coverage_config[name]]) if some name, minimum in history.min_thresholds

# A run in a subdirectory covers some of the same sources, and its writes would fail this run's audit.
_nested_run_dirs contains directory if {
	some directory in {ancestor | some path in selection.source_paths; some ancestor in filepath.ancestors(path)}
	paths.is_file(filepath.join(directory, files.default_baseline_path))
}

_docs := workspace.read_all(selection.source_paths, {"format": "python", "encoding": "lossy", "optional": true})

_md5s := files.compute_md5s(selection.source_paths)

_scanned_entries := {path: _build_entry(path, definitions, indexes) |
	some i, path in selection.source_paths
	definitions := _docs[i].value.definitions
	indexes := _index_functions(definitions)
	indexes != {}
}

_entries := {path: _omit_unchanged(path, entry) |
	some path, entry in _scanned_entries
	not path in _unchanged_sources
}

# The md5 of each function that is as a closed run tested it, by source and key.
_unchanged_md5s[path] := {key: md5 | some key, md5 in tested; functions[key].func_md5 == md5} if {
	not input.flags.all
	some path, entry in closed_runs.completed_entries
	tested := closed_runs.collect_function_md5s(entry)
	functions := _scanned_entries[path].functions
}

_unchanged_sources contains path if {
	some path, md5s in _unchanged_md5s
	count(md5s) == count(_scanned_entries[path].functions)
}

# The thresholds apply to the whole source, so functions are omitted only if the run can extend the earlier test file.
_omit_unchanged(path, entry) := object.union(
	json.remove(entry, [["functions", key] | some key, _ in _unchanged_md5s[path]]),
	{"test_path": earlier.test_path, "unchanged_functions": _unchanged_md5s[path]},
) if {
	count(_unchanged_md5s[path]) > 0
	earlier := closed_runs.completed_entries[path]
	test_paths.is_unedited(earlier.slug, earlier.test_path)
} else := entry

_build_entry(path, definitions, indexes) := {
	"file_md5": _md5s[path],
	"test_path": filepath.join(filepath.join(files.generated_dir, filepath.dir(path)), $"test_{filepath.base(path)}"),
	"functions": {key: _describe_function(definitions[index], lines) | some key, index in indexes},
} if {
	lines := files.split_lines(files.read_text(path))
}

# Maps each function's key to its index in `definitions`. Among functions with the same name, such as overloads, the
# last one that has a body is used.
_index_functions(definitions) := object.union_n([{key: i} |
	some is_stub in [true, false]
	some i, definition in definitions
	definition.kind == "function"
	definition.is_stub == is_stub
	not definition.in_function
	key := concat(".", array.flatten([definition.scope, definition.name, _find_accessors(definition)]))
])

# A property's setter and deleter have the same name as its getter.
_find_accessors(definition) := [accessor |
	some accessor in ["setter", "deleter"]
	$"{definition.name}.{accessor}" in definition.decorators
]

_describe_function(definition, lines) := object.union(function_traits.describe(definition), {
	"line_range": [definition.line, definition.end_line],
	"signature": definition.signature,
	"func_md5": crypto.md5(concat("\n", array.slice(lines, definition.line - 1, definition.end_line))),
	"test_optional": definition.is_stub,
})
