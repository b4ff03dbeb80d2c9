package testgen.shard

import data.lib.finding
import data.testgen.lib.baseline
import data.testgen.lib.files
import data.testgen.lib.run_finding
import data.testgen.lib.shards
import data.testgen.lib.source

# METADATA
# title: A settled file has its three artifacts
# description: >-
#   The run result, the state shard or the bug shard is missing, or one of the first two contains only whitespace.
# custom:
#   strength: MUST
#   source: testgen-skill
#   fix: >-
#     Have the sub-agent write it. With no bugs, the bug shard is {"bugs": []}.
findings["artifact-missing"] contains run_finding.in_file(path, $"the {replace(name, "_", " ")} is missing") if {
	some name, path in source.artifacts
	_is_artifact_missing(name, path)
}

# METADATA
# title: The state shard matches its schema
# description: >-
#   `files` is not an object or `last_round` not an integer; a function is not an object with a `cases` list; or a
#   case lacks `id`, `dimension`, `test_name` or a known `status`.
# custom:
#   strength: MUST
#   source: testgen-scripts
#   fix: Follow evaluate schema testgen.state-shard --example.
findings["state-format"] contains result if {
	doc := shards.read_artifact(source.artifacts.state_shard)
	some result in finding.of_shape(doc, "testgen.#ReadableStateShard")
}

# METADATA
# title: The bug shard matches its schema
# description: >-
#   `bugs` is not a list, or an entry lacks `file`, `function`, `case_id` or `reason`. An empty file is valid.
# custom:
#   strength: MUST
#   source: testgen-scripts
#   fix: Follow evaluate schema testgen.bug-shard --example.
findings["bug-format"] contains finding.of_violation(_bug_shard, violation) if {
	some violation in shards.bug_violations(_bug_shard)
}

# METADATA
# title: The run result matches its schema
# description: It has no integer `return_code`; or, without `error`, no `generated_at`, `tests` or `coverage`.
# custom:
#   strength: MUST
#   source: testgen-scripts
#   fix: Generate it with evaluate do testgen.run.
findings["run-result-format"] contains result if {
	doc := shards.read_artifact(source.artifacts.run_result)
	some result in finding.of_shape(doc, shards.run_result_definition(doc))
}

# METADATA
# title: A state shard lists only its own source
# description: The keys of its `files` are not exactly the source's path.
# custom:
#   strength: MUST
#   source: testgen-skill
#   fix: Keep only the source that the envelope names.
findings["foreign-file"] contains finding.at(source.state_doc, ["files"], message) if {
	source.entry
	shard_sources := sort(object.keys(source.state_doc.value.files))
	shard_sources != [source.path]
	message := $"the shard of {source.path} is about {shard_sources}"
}

# METADATA
# title: Case ids are unique within a function
# description: Two cases of one function have the same id. Different functions may use the same id.
# custom:
#   strength: MUST
#   source: testgen-scripts
#   fix: Change the id of the later case and of its CASE_ID comment.
findings["duplicate-case-id"] contains finding.at(source.state_doc, pointer, message) if {
	some [_, function, id], pointers in _pointers_by_case
	some pointer in pointers
	pointer != min(pointers)
	message := $"{function} has two cases with the id {text.show(id)}"
}

# METADATA
# scope: document
# title: The cases were written for this version of the source
# description: A `file_md5_at_gen` or `func_md5_at_gen` that is not empty differs from the process file's.
# custom:
#   strength: MUST
#   source: testgen-scripts
#   fix: Write the tests again for the current source.
findings["md5-at-gen"] contains _outdated_finding([], "file_md5_at_gen") if {
	_is_md5_outdated(source.state_entry.file_md5_at_gen, source.entry.file_md5)
}

findings["md5-at-gen"] contains _outdated_finding(["functions", key], "func_md5_at_gen") if {
	some key, function in source.state_entry.functions
	_is_md5_outdated(function.func_md5_at_gen, source.functions[key].func_md5)
}

# METADATA
# title: Cases belong to known functions
# description: A function key of the shard is not in the source's entry.
# custom:
#   strength: SHOULD
#   source: testgen-scripts
#   fix: Use the key from the envelope, such as Class.method.
findings["unknown-function"] contains finding.at(source.state_doc, pointer, message) if {
	some key in (object.keys(source.state_entry.functions) - object.keys(baseline.recorded_functions(source.path)))
	not key in baseline.unchanged_keys(source.path)
	pointer := ["files", source.path, "functions", key]
	message := $"{source.path} has no function {text.show(key)}"
}

# METADATA
# title: A case's enum fields have valid values
# description: Its `dimension`, `failure_reason` or `assertion_origin` is not one of the allowed values.
# custom:
#   strength: SHOULD
#   source: testgen-scripts
#   fix: See evaluate schema testgen.state-shard.
findings["unknown-value"] contains finding.of_violation(source.state_doc, violation) if {
	some item in source.cases
	some violation in schema.check("testgen.#CaseVocabulary", source.state_doc.value, item.pointer)
}

_bug_shard := shards.read_artifact(source.artifacts.bug_shard)

_is_artifact_missing(_, path) if not files.exists(path)

_is_artifact_missing(name, path) if {
	name != "bug_shard"
	files.is_blank(path)
}

_pointers_by_case[[path, item.function, item.case.id]] contains item.pointer if {
	some path, _ in source.state_doc.value.files
	some item in shards.source_cases(source.state_doc.value, path)
}

_is_md5_outdated(recorded, current) if not recorded in {"", null, current}

_outdated_finding(parent_pointer, field) := finding.at(source.state_doc, pointer, message) if {
	pointer := array.flatten(["files", source.path, parent_pointer, field])
	message := $"{text.pointer(pointer)} is not the run's"
}
