# METADATA
# description: >-
#   The documents and skills that a workspace gets from the project with the workflow input.item. A command, which may
#   have several plugins and the core directory, provides input.documents and input.core_names instead.
package ucagent.lib.project_plan

import data.library.ucagent.core
import data.ucagent.lib.assets
import data.ucagent.lib.copy_policies
import data.ucagent.lib.plugin
import data.ucagent.lib.project
import data.ucagent.lib.settings
import data.ucagent.lib.skills

# The supplied files as {name, path}, in declared order.
documents := input.documents

documents := [file |
	some source in assets.select_active("guide_doc_paths", input.item)
	some file in assets.collect_files(source)
] if {
	not input.documents
}

is_complete if input.documents

is_complete if assets.is_complete("guide_doc_paths", input.item)

supplied contains file.name if some file in documents

# The files that supply each name.
sources[name] := [file.path | some file in documents; file.name == name] if some name in supplied

core_names contains name if some name in object.get(input, "core_names", core.core_guide_docs)

is_disabled if settings.final.value.guide_doc.enable == false

guide_path := path if {
	path := settings.final.value.guide_doc.path
	is_string(path)
	not settings.has_placeholder(path)
}

resolve_core_action(name) := copy_policies.resolve_action("core_copy_policy", name) if name in core_names

retained contains name if {
	some name in supplied
	copy_policies.resolve_action("plugin_copy_policy", name) == "retain"
}

# The next four rules contain the pointers of the policy items that are inconsistent with the documents.
unknown_in_core contains pointer if {
	not settings.is_standalone
	some ["core_copy_policy", name], pointer in copy_policies.unique_pointers
	not name in core_names
}

unknown_in_plugin contains pointer if {
	is_complete
	not _is_declared_by_other_project(["incomplete", "guide-doc"])
	some ["plugin_copy_policy", name], pointer in copy_policies.unique_pointers
	not name in supplied
	not _is_declared_by_other_project(["guide-doc", name])

	# regal ignore:non-loop-expression
	not assets.has_escaping_link("guide_doc_paths", input.item)
}

missing_overrides contains pointer if {
	is_complete
	some [name, pointer] in _listed_in_core.override
	_is_not_provided(name)
}

ignored_but_provided contains pointer if {
	some [name, pointer] in _listed_in_core.ignore
	name in retained
}

# The retained documents that have a core name, and that the core policy neither overrides nor lists as ignored.
shadows contains name if {
	some name in retained
	resolve_core_action(name) != "override"
	not copy_policies.unique_pointers[["core_copy_policy", name]][2] == "ignore"
}

# The origin of each copied path, "core" or "plugin". Any other core or supplied path is removed.
origins[name] := _resolve_origin(name) if some name in (core_names | supplied)

# The copied paths. Undefined unless the policies are statically known and have no finding.
copied := set() if {
	is_disabled
	count(supplied) == 0
} else := object.keys(origins) if {
	not is_disabled
	copy_policies.is_valid
	union({unknown_in_core, unknown_in_plugin, missing_overrides, ignored_but_provided}) == set()
}

skill_names := {filepath.join(prefix, skill.directory) | some skill in skills.active} if {
	assets.is_complete("skill_paths", input.item)
	prefix := concat("/", ["ext", plugin.id])
}

_resolve_origin(name) := "core" if {
	resolve_core_action(name) == "retain"
} else := "plugin" if {
	name in retained
}

_listed_in_core[pointer[2]] contains [name, pointer] if {
	some ["core_copy_policy", name], pointer in copy_policies.unique_pointers
	name in core_names
}

_is_not_provided(name) if {
	not name in supplied
	not assets.has_escaping_link("guide_doc_paths", input.item)
}

_is_not_provided(name) if copy_policies.resolve_action("plugin_copy_policy", name) == "ignore"

_is_declared_by_other_project(key) if {
	some directory in input.facts[key]
	directory != project.directory
}
