# METADATA
# description: >-
#   The artifacts of the result contract, which are undefined if it is invalid. Its rules are in result_rules.
package mathmod.lib.contract

import data.lib.paths
import data.mathmod.lib.documents
import data.mathmod.lib.project_files

doc := documents.read_valid("result_contract")

# The artifacts that have a safe path, by clean path, with the default role applied. If a path is duplicated, the first
# artifact is used.
artifacts := {path: artifact |
	some path, path_indexes in indexes
	project_files.is_safe_path(path)
	artifact := object.union_n([{"role": "submission"}, doc.value.artifacts[min(path_indexes)], {"path": path}])
} if {
	doc
}

# The list indexes of each path. This is a complete rule, so OPA caches it instead of evaluating it for each lookup.
indexes := _indexes # regal ignore:pointless-reassignment

_indexes[path_key(artifact.path)] contains i if some i, artifact in doc.value.artifacts

# The lookup key of `path`, which is equal for all equivalent safe paths.
path_key(path) := paths.clean(path) if {
	project_files.is_safe_path(path)
} else := path
