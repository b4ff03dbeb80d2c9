# METADATA
# description: Detects solver code that is used by the validator, or by the sibling modules that it imports.
package mathmod.lib.independence

import data.mathmod.lib.acceptance
import data.mathmod.lib.project_files
import data.mathmod.lib.source_tree

# Maps each validator file that is a copy of a file in src to that file.
copied_files := {path: min(originals) |
	some path in _validator_files
	hash := project_files.hash_file(path)
	originals := {original | some original, original_hash in source_tree.hashes; original_hash == hash}
	originals != set()
}

# Each import of a solver module, as {path, line, column, module}.
solver_imports contains object.union(imported, {"path": file.path}) if {
	some file in python.usage(sort(_validator_files - object.keys(copied_files)), ["import_module", "__import__"])
	some imported in _imported_modules(file.value)
	split(trim_left(imported.module, "."), ".")[0] in _solver_modules
}

_validator_files := graph.reachable(_import_graph, {acceptance.validator_path})

# Edges are found by matching import lines instead of parsing, so a syntax error in an unrelated script has no effect.
_import_graph := {path: {other | some name, other in _sibling_modules; name in identifiers} |
	some path in ({acceptance.validator_path} | {other | some other in _sibling_modules})
	content := workspace.read_with(path, {"format": "text", "encoding": "lossy", "optional": true})
	lines := regex.find_n(_import_pattern, object.get(content, "value", ""), -1)
	identifiers := {identifier | some line in lines; some identifier in regex.find_n(`[\pL\pN_]+`, line, -1)}
}

_import_pattern := `(?m)^[ \t]*(from[ \t]+\S+|import[ \t][^#\n]*)|(import_module|__import__)\([^)]*`

_sibling_modules := {trim_suffix(filepath.base(entry.path), ".py"): entry.path |
	some entry in workspace.list(filepath.dir(acceptance.validator_path))
	entry.kind == "file"
	endswith(entry.path, ".py")
}

_imported_modules(usage) := array.concat(usage.imports, [{"module": module, "line": call.line, "column": call.column} |
	some call in usage.calls
	some module in call.args[0].strings
])

_solver_modules contains "src"

_solver_modules contains trim_suffix(split(path, "/")[1], ".py") if {
	some path in source_tree.files
	endswith(path, ".py")
}
