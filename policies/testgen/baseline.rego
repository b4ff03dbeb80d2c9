package testgen.baseline

import data.lib.finding
import data.testgen.lib.baseline
import data.testgen.lib.files
import data.testgen.lib.run

# METADATA
# title: The baseline exists
# description: The process file exists, but the file at its `baseline_ref` does not.
# custom:
#   strength: MUST
#   source: testgen-skill
#   fix: Restore the baseline.
findings.missing contains finding.at(run.doc, ["baseline_ref"], $"there is no baseline at {run.baseline_path}") if {
	run.state
	not baseline.doc
}

# METADATA
# scope: document
# title: The baseline matches its schema
# description: >-
#   `files`, `coverage_config` or a Python entry that is not excluded violates `evaluate schema testgen.baseline`; a
#   range ends before it starts; or a key is absolute or contains `..`.
# custom:
#   strength: MUST
#   source: testgen-scripts
#   fix: Ask the user to correct it before the run starts, or to replace it with evaluate do testgen.scan.
findings.format contains result if some result in finding.of_shape(baseline.doc, "testgen.#BaselineOutline")

findings.format contains finding.of_violation(baseline.doc, violation) if {
	some source, _ in baseline.entries_in_scope
	some violation in schema.check("testgen.#Source", baseline.outline, ["files", source])
}

findings.format contains _source_finding(source, [], "is absolute, or has a .. part") if {
	some source, _ in baseline.entries_in_scope
	regex.match(`^/|(^|/)\.\.(/|$)`, source)
}

findings.format contains _source_finding(source, ["functions", key, "line_range"], message) if {
	some source, entry in baseline.entries
	some key, function in entry.functions
	function.line_range[0] > function.line_range[1]
	message := $"has {key} end before it starts"
}

# METADATA
# title: Test paths are below test/ or .test/
# description: A `test_path` is outside both directories after `..` and symlinks are resolved.
# custom:
#   strength: MUST
#   source: testgen-skill
#   fix: Ask the user to set a test_path below test/generated_unit/.
findings["test-path-outside"] contains _source_finding(source, ["test_path"], message) if {
	some source, entry in baseline.entries
	not files.is_in_test_dirs(entry.test_path)
	message := $"has its tests at {text.show(entry.test_path)}, outside test/ and .test/"
}

# METADATA
# title: Each source has its own test file
# description: Two sources share a `test_path`, so their sub-agents would overwrite one another.
# custom:
#   strength: MUST
#   source: testgen-skill
#   fix: Ask the user to change the test_path of one of them.
findings["test-path-collision"] contains _source_finding(source, ["test_path"], message) if {
	some sources in _sources_by_test_path
	some source in sources
	source != min(sources)
	message := $"has the same test_path as {min(sources)}"
}

_sources_by_test_path := grouping.by_key([[files.clean_path(entry.test_path), source] |
	some source, entry in baseline.entries
])

_source_finding(source, pointer, message) := finding.at(
	baseline.doc,
	array.concat(["files", source], pointer),
	$"{source} {message}",
)
