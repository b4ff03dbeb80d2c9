package mathmod.s3

import data.lib.finding
import data.lib.paths
import data.mathmod.lib.command_line
import data.mathmod.lib.contract
import data.mathmod.lib.documents
import data.mathmod.lib.project_files
import data.mathmod.lib.runs
import data.mathmod.lib.source_tree
import data.mathmod.lib.values

# METADATA
# scope: document
# title: A run's paths stay in the project
# description: >-
#   A path or the cwd is absolute, has a ".." segment or a backslash, or resolves outside the project; or an input or
#   output is under .mathmod.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Write each path relative to the project directory, with "/".
findings["unsafe-path"] contains finding.at(doc, [field, key], message) if {
	some doc in _specs
	some field in ["inputs", "outputs", "code"]
	some key, path in _field_paths(doc, field)
	error := _path_error(path)
	message := $"{text.show(path)} {error}"
}

findings["unsafe-path"] contains finding.at(doc, ["cwd"], message) if {
	some doc in _specs
	not project_files.is_safe_path(_working_directory(doc))
	message := $"the cwd {text.show(_working_directory(doc))} is no safe path in the project"
}

findings["unsafe-path"] contains finding.in_file(path, $"{path} leads to no file of the project that can be read") if {
	input.spec
	some path, hash in source_tree.hashes
	hash == null
}

findings["unsafe-path"] contains finding.in_file(path, "the name has a backslash, or is not UTF-8") if {
	input.spec
	some path in project_files.unrecordable_names({path | some path, hash in source_tree.hashes; hash != null})
}

# METADATA
# scope: document
# title: A run's inputs are neither its outputs nor its code
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Remove the path from "inputs". All of src is always recorded.
findings["path-overlap"] contains finding.at(doc, ["inputs", key], $"the input {path} lies in src") if {
	some doc in _specs
	some key, path in _safe_field_paths(doc, "inputs")
	source_tree.has_path(path)
}

findings["path-overlap"] contains finding.at(doc, ["inputs", key], $"the input {path} is an output too") if {
	some doc in _specs
	output_paths := {workspace.resolve(path).real | some path in _safe_field_paths(doc, "outputs")}
	some key, path in _safe_field_paths(doc, "inputs")
	workspace.resolve(path).real in output_paths
}

# METADATA
# title: A run's code is a file in src
# description: >-
#   No item of argv, resolved relative to the cwd, runs a file in src; or -c, -e or -m precedes that item. An item runs
#   a file if it is its path, its module name after -m, or one run() or source() call after -batch, -r, -e or --eval.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Put the code in a file under src, and name that file in "argv".
findings["code-outside-src"] contains finding.at(doc, ["argv"], message) if {
	some doc in _specs
	project_files.is_safe_path(_working_directory(doc))
	scripts := command_line.script_indexes(doc.value.argv, _working_directory(doc), _code_paths(doc))
	message := _script_error(doc.value.argv, scripts)
}

# METADATA
# title: A run writes nothing in src
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Have the code write it under results.
findings["output-in-src"] contains finding.at(doc, ["outputs", key], $"the output {path} lies in src") if {
	some doc in _specs
	some key, path in _safe_field_paths(doc, "outputs")
	source_tree.has_path(path)
}

# METADATA
# scope: document
# title: A run's outputs are artifacts of the result contract
# description: The run has no outputs, an output is not an artifact, or there is no result contract.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Declare the file in the result contract, as "intermediate" or "figure" if it is not to be submitted.
findings["output-unmapped"] contains finding.at(doc, ["outputs"], $"the run {doc.value.run_id} has no outputs") if {
	some doc in _specs
	count(doc.value.outputs) == 0
}

findings["output-unmapped"] contains finding.at(doc, ["outputs", key], $"the output {path} {_unmapped_reason}") if {
	_unmapped_reason
	some doc in _specs
	some key, path in _safe_field_paths(doc, "outputs")
	not source_tree.has_path(path)
	not contract.artifacts[paths.clean(path)]
}

# "compute" passes one spec or receipt as input.spec before it starts the run.
_specs := [input.spec] if {
	input.spec
} else := [doc | some doc in object.filter(runs.receipts, runs.successful)]

# S4 reports an invalid contract, so here it is an error only for "compute".
_unmapped_reason := "is no artifact, since there is no result contract" if {
	documents.is_missing("result_contract")
} else := "is no artifact of the result contract" if {
	contract.artifacts
} else := $"cannot be found in the result contract: {documents.format_load_error("result_contract")}" if {
	input.spec
}

_working_directory(doc) := values.field_or_default(doc.value, "cwd", ".")

_code_paths(doc) := source_tree.files if {
	input.spec
} else := {path | some path, _ in doc.value.code; filepath.within(path, "src")}

# The paths in `field`, by index or key. A spec has arrays of paths, and a receipt maps paths to hashes.
_field_paths(doc, field) := {key: path | some key, path in doc.value[field]} if {
	is_array(doc.value[field])
} else := {path: path | some path, _ in doc.value[field]}

_safe_field_paths(doc, field) := {key: path | some key, path in _field_paths(doc, field); not _path_error(path)}

_path_error(path) := "is no safe path in the project" if {
	not project_files.is_safe_path(path)
} else := "lies under .mathmod" if {
	some resolved in [paths.clean(path), workspace.resolve(path).real]
	filepath.within(lower(resolved), ".mathmod")
} else := $"lies below {directory}, which is no folder" if {
	input.spec
	directory := project_files.blocking_ancestor(path)
}

_script_error(argv, scripts) := $"no item of {text.show(shell.join(argv))} is a file in src" if {
	scripts == []
} else := $"{inline_flags[0]} comes before {argv[scripts[0]]}, so that file is not what runs" if {
	inline_flags := [item | some item in array.slice(argv, 0, scripts[0]); item in {"-c", "-e", "-m"}]
	inline_flags != []
}
