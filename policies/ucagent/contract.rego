package ucagent.contract

import data.lib.finding
import data.ucagent.lib.labels
import data.ucagent.lib.line_maps
import data.ucagent.lib.output_tree
import data.ucagent.lib.secrets
import data.ucagent.lib.yaml_fences

# METADATA
# title: A label path is declared once
# description: A contract declares the same FG, FG/FC or FG/FC/CK path twice.
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: Merge the two, or rename one. To mention a label in prose, omit its angle brackets.
findings["duplicate-label"] contains finding.at_place(tag, message) if {
	some path, by_label_path in _indexes_by_label_path
	some label_path, indexes in by_label_path
	some i in array.slice(sort(indexes), 1, count(indexes))
	tag := labels.tags[path][i]
	message := $"{concat("/", label_path)} is opened again"
}

# METADATA
# title: A label's name is used under one parent
# description: An FC or CK name is repeated under another parent. UCAgent distinguishes the two by their paths.
# custom:
#   strength: SHOULD
#   source: ucagent-plugin-guide
#   fix: Give each label a unique name.
findings["reused-label"] contains finding.at_place(tag, message) if {
	some path, by_name in _indexes_by_label_name
	some indexes in by_name
	ordered := sort(indexes)
	some i in array.slice(ordered, 1, count(ordered))
	tag := labels.tags[path][i]
	first := labels.tags[path][ordered[0]]
	message := $"{tag.name} is used under {concat("/", first.parents)}, and again under {concat("/", tag.parents)}"
}

# METADATA
# title: A label comes after its parent
# description: An FC comes before any FG, or a CK before any FC of the current FG.
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: Declare the parent label above it.
findings["orphan-label"] contains finding.at_place(tag, message) if {
	some path in output_tree.own_contracts
	some tag in labels.tags[path]
	tag.parents[count(tag.parents) - 1] == ""
	message := $"{tag.name} belongs to no {{"FC": "FG", "CK": "FC"}[tag.level]}"
}

# METADATA
# title: Every group and function has a checkpoint
# description: An FG has no FC, or an FC has no CK.
# custom:
#   strength: SHOULD
#   source: ucagent-plugin-guide
#   fix: Add a child label, or remove the label.
findings["childless-label"] contains finding.at_place(tag, message) if {
	some path, by_label_path in _indexes_by_label_path
	parent_paths := {array.slice(child.parents, 0, depth) | some child in labels.tags[path]; some depth in [1, 2]}
	some label_path, indexes in by_label_path
	not label_path in parent_paths
	tag := labels.tags[path][min(indexes)]
	child_level := {"FG": "FC", "FC": "CK"}[tag.level]
	message := $"{concat("/", label_path)} has no {child_level}"
}

# METADATA
# title: A line map's lines have a key and ranges
# description: A line has no `:`, or its key is none of `FG-*/FC-*/CK-*`, `IGNORE/FC-*/CK-*` and `MISSMT/FC-*/CK-*`.
# custom:
#   strength: MUST
#   source: ucagent-core
#   fix: 'Write it as "FG-A/FC-B/CK-C: 3-6, 10-10", or start a comment with #.'
findings["line-map-syntax"] contains finding.at_place(row.location, message) if {
	some row in line_maps.malformed_rows
	message := $"{text.show(row.text)} is not a checkpoint's path, a colon and ranges"
}

# METADATA
# title: A line range has the form start-end
# description: A range is a single number, reversed, zero-based, empty or not numeric.
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: Write the first and the last line, counted from 1, as in 3-6 or 10-10.
findings["line-range"] contains finding.at_place(entry.location, message) if {
	some entry in line_maps.entries
	some range in entry.ranges
	reason := line_maps.validate_range(range)
	message := $"the range {text.show(range)} {reason}"
}

# METADATA
# title: A line map names the contract's checkpoints
# description: A key that starts with `FG-` is not a CK path of any contract in the output tree.
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: Use the path from the contract, or add the checkpoint to the contract.
findings["line-map-unknown"] contains finding.at_place(entry.location, message) if {
	labels.is_complete
	some entry in line_maps.entries
	startswith(entry.key, "FG-")
	not _is_checkpoint(split(entry.key, "/"))
	message := $"no contract has the checkpoint {text.show(entry.key)}"
}

# METADATA
# title: A test file defines each function once
# description: >-
#   Two top-level functions have the same name, so the later shadows the earlier. Methods, nested functions, `_` and
#   `@overload` are exempt.
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: Keep one definition, and edit it in place.
findings["duplicate-test"] contains _build_finding(module, function, message) if {
	some module in _test_modules
	some name, indexes in _definitions[module.path]
	some i in array.slice(sort(indexes), 1, count(indexes))
	function := module.value.functions[i]
	message := $"{name} is defined again, which hides the earlier definition"
}

# METADATA
# scope: document
# title: A test marks itself
# description: >-
#   In a top-level test, the second argument of `mark_function` names another top-level test, or a name that is bound
#   nowhere in a file without `import *`.
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: Pass the test function that makes the call.
findings["mark-function"] contains _build_finding(module, call, message) if {
	some module in _test_modules
	some call in module.value.calls
	marked := _extract_marked_function(call)
	marked.bound == "module"
	marked.name != call.function
	startswith(marked.name, "test")
	_definitions[module.path][marked.name]
	message := $"{call.function} marks another test, {marked.name}"
}

findings["mark-function"] contains _build_finding(module, call, message) if {
	some module in _test_modules
	not module.value.imports_all
	some call in module.value.calls
	marked := _extract_marked_function(call)
	marked.bound == "nowhere"
	not startswith(marked.name, "__")
	message := $"{call.function} marks {marked.name}, which is not defined"
}

# METADATA
# title: A test marks the contract's labels
# description: >-
#   A literal FC or CK name passed to `mark_function` is not in any contract of the output tree. A name with `*` or `?`
#   is a pattern, and is not checked.
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: Use the name from the contract, or add the label to the contract.
findings["mark-unknown"] contains _build_finding(module, call, message) if {
	labels.is_complete
	some module in _test_modules
	some call in module.value.calls
	some level, parameter in {"FC": [0, "name"], "CK": [2, "bin_name"]}
	some name in _extract_argument(call, parameter[0], parameter[1]).strings
	not [level, name] in labels.names
	regex.match(`^[^*?]+$`, name)
	message := $"no contract has the {level} {text.show(name)}"
}

# METADATA
# title: No predicate is always true
# description: A bin's lambda or function returns a true literal, or `x or True`, so it is hit whatever the design does.
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: Test the signals that the checkpoint describes. Until then, return False.
findings["constant-predicate"] contains _build_finding(module, entry, message) if {
	some module in _own_coverage_modules
	some entry in _extract_bins(module)
	entry.always == true
	message := $"the predicate of {text.show(entry.key)} is always true"
}

# METADATA
# title: A predicate is implemented
# description: A bin's predicate is always false, which is the accepted placeholder for an unimplemented predicate.
# custom:
#   strength: HEURISTIC
#   source: ucagent-plugin-guide
#   fix: Test the signals that the checkpoint describes.
findings["placeholder-predicate"] contains _build_finding(module, entry, message) if {
	some module in _own_coverage_modules
	some entry in _extract_bins(module)
	entry.always == false
	message := $"the predicate of {text.show(entry.key)} is still a placeholder"
}

# METADATA
# title: Every checkpoint has a bin
# description: The output tree defines coverage bins, but none for a CK name of the contract.
# custom:
#   strength: SHOULD
#   source: ucagent-plugin-guide
#   fix: Add the bin to the coverage definition, with a predicate that returns False until it is written.
findings["coverage-missing"] contains finding.at_place(tag, message) if {
	every module in _coverage_modules {
		not module.error
	}
	keys := {entry.key | some module in _coverage_modules; some entry in _extract_bins(module)}
	count(keys) > 0
	some path, by_name in _indexes_by_label_name
	some name, indexes in by_name
	not name in keys
	tag := labels.tags[path][min(indexes)]
	tag.level == "CK"
	message := $"{name} has no coverage bin"
}

# METADATA
# title: A fenced YAML block parses
# description: A `yaml` or `yml` block in a Markdown file of the output tree is not valid YAML.
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: Quote any value that contains a colon, a hash or braces.
findings["fenced-yaml"] contains result if {
	some path in output_tree.find_own_files(`\.(md|markdown)$`)
	some result in yaml_fences.check_blocks(path)
}

# METADATA
# scope: document
# title: The runtime configuration matches its schema
# description: >-
#   `schema_version` is not 1; `DUT` or `OUT` is blank; `runtime_options` is not an object; `launch_context` is present
#   without exactly its four keys; or `plugin_options` has a non-scalar value or a key that looks like a secret.
# custom:
#   strength: MUST
#   source: ucagent-core
#   fix: Restart the workflow to regenerate the file.
findings["runtime-config"] contains finding.of_violation(_runtime_config, violation) if {
	some violation in _violations
	not violation in _launch_violations
}

findings["runtime-config"] contains finding.at(_runtime_config, ["launch_context"], message) if {
	count(_launch_violations) > 0
	message := concat("; ", sort({violation.message | some violation in _launch_violations}))
}

findings["runtime-config"] contains finding.with_fix(result, "Remove the key here and from runtime_config_keys.") if {
	some key in object.keys(_plugin_options)
	secrets.is_secret_key(key)
	result := finding.at(_runtime_config, ["plugin_options", key], $"the option {text.show(key)} looks like a secret")
}

# The tag indexes by contract and label path. Orphaned tags are excluded, so that they get no second finding.
_indexes_by_label_path := {path: by_label_path |
	some path in output_tree.own_contracts
	tags := labels.tags[path]
	by_label_path := grouping.by_key([[labels.build_label_path(tag), i] | some i, tag in tags; not "" in tag.parents])
}

# By contract and label name, the index of the first tag under each distinct parent.
_indexes_by_label_name := {path: by_name |
	some path, by_label_path in _indexes_by_label_path
	by_name := grouping.by_key([[label_path[count(label_path) - 1], min(indexes)] |
		some label_path, indexes in by_label_path
	])
}

# An orphaned checkpoint also matches, because it is already reported.
_is_checkpoint([group, function, checkpoint]) if {
	some declared_group in [group, ""]
	some declared_function in [function, ""]
	[declared_group, declared_function, checkpoint] in labels.label_paths
}

_build_finding(module, item, message) := {
	"path": module.path,
	"line": item.line,
	"column": item.column,
	"message": message,
}

_test_modules := python.usage(sort(output_tree.find_own_files(`^test_.*\.py$`)), ["mark_function"])

_definitions := {module.path: _index_functions(module.value.functions) | some module in _test_modules}

_index_functions(functions) := grouping.by_key([[function.name, i] |
	some i, function in functions
	function.name != "_"
	every decorator in function.decorators {
		not regex.match(`(^|\.)overload$`, decorator)
	}
])

_extract_marked_function(call) := _extract_argument(call, 1, "func") if startswith(call.function, "test")

_extract_argument(call, position, keyword) := argument if {
	argument := call.args[position]
} else := call.keywords[keyword]

_coverage_file_pattern := `coverage_def\.py$`

_coverage_modules := python.usage(sort(output_tree.find_files(_coverage_file_pattern)), [])

_own_coverage_modules := [module |
	own_files := output_tree.find_own_files(_coverage_file_pattern)
	some module in _coverage_modules
	module.path in own_files
]

_extract_bins(module) := [entry | some entry in module.value.entries; startswith(entry.key, "CK-")]

_runtime_config := workspace.read_with(input.subject.path, {"format": "json"}) if input.subject.kind == "runtime"

_violations := schema.check("ucagent.#RuntimeConfig", _runtime_config.value, [])

_launch_violations contains violation if {
	some violation in _violations
	violation.pointer[0] == "launch_context"
}

_plugin_options := _runtime_config.value.plugin_options if is_object(_runtime_config.value.plugin_options)
