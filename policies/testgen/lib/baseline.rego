# METADATA
# description: Reads the baseline, which lists the functions to test. Only the scan action writes it.
package testgen.lib.baseline

import data.lib.objects
import data.library.testgen.protocol
import data.testgen.lib.files
import data.testgen.lib.run

doc := files.read_document(run.baseline_path, "json")

outline := files.valid_document(doc, "testgen.#BaselineOutline").value

config := object.union(protocol.coverage_config, _config_overrides) if outline

entries_in_scope := {source: entry |
	some source, entry in outline.files
	endswith(source, ".py")
	every directory in _excluded_dirs {
		not filepath.within(source, directory)
	}
}

# The entries in scope that match the schema.
entries := {source: entry |
	some source, entry in entries_in_scope
	schema.check("testgen.#Source", entry, []) == []
}

# The functions of `source`, or {} if none are recorded.
default source_functions(_) := {}

source_functions(source) := recorded_functions(source)

# Falls back to the baseline, since an older process file has no copy. It is undefined if neither has them.
recorded_functions(source) := functions if {
	functions := run.entries[source].functions
} else := files.valid_document({"value": outline.files[source]}, "testgen.#Source").value.functions

# The keys of the functions of `source` that a closed run has tested, and that this run omits.
unchanged_keys(source) := object.keys(object.get(run.entries, [source, "unchanged_functions"], {}))

filter_required(functions) := {key: function | some key, function in functions; not function.test_optional}

# The required functions of `source`, with the fields that a sub-agent receives.
assigned_functions(source) := {key: objects.filter_with_defaults(function, _function_defaults) |
	some key, function in filter_required(source_functions(source))
}

_function_defaults := {"dimensions": [], "line_range": [], "signature": "", "mocks_needed": []}

default _config_overrides := {}

_config_overrides := outline.coverage_config if is_object(outline.coverage_config)

# After init, the process file's copy of the configuration takes precedence.
_excluded_dirs := directories if {
	not input.flags.baseline
	directories := run.config.exclude_dirs
} else := config.exclude_dirs
