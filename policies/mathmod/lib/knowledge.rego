# METADATA
# description: Selects the library content that a role needs for a list of methods.
package mathmod.lib.knowledge

import data.library.mathmod.failure_patterns
import data.library.mathmod.mechanism
import data.library.mathmod.method_library
import data.library.mathmod.model_audit
import data.library.mathmod.projection
import data.library.mathmod.recipe_index
import data.library.mathmod.recipes

# A method that is not in the library is listed, but has no recipe or family.
build_bundle(role, method_ids) := {
	"methods": methods,
	"recipes": {id: object.filter(_method_recipe(id), projection[role]) | some id in methods},
	"design_notes": _design_notes(role, families),
	"failure_patterns": _failure_patterns(families),
	"audit": _audit_items(families),
} if {
	methods := [id | projection[role]; some id in method_ids]
	families := _method_families(methods)
}

_method_recipe(id) := recipe if {
	recipe_id := recipe_index.methods[id]
	some file in recipes
	some recipe in file.recipes
	recipe.id == recipe_id
}

_method_families(methods) := {method_library.methods[id].family | some id in methods}

_audit_items(families) := [item | some family in families; some item in _parse_list_items(model_audit[family])]

_design_notes(role, families) := mechanism if {
	role == "ANALYST"
	"mechanism" in families
} else := null

_failure_patterns(families) := [pattern |
	count(families) > 0
	some section in split(failure_patterns, "\n## ")
	split(section, "\n")[0] in (families | {"all"})
	some pattern in _parse_list_items(section)
]

_parse_list_items(markdown) := [trim_prefix(line, "- ") | some line in split(markdown, "\n"); startswith(line, "- ")]
