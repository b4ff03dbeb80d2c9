# METADATA
# description: The core and plugin copy policies, which select the guide documents that are copied into a workspace.
package ucagent.lib.copy_policies

import data.ucagent.lib.settings

definitions := {"core_copy_policy": "ucagent.#CoreCopyPolicy", "plugin_copy_policy": "ucagent.#PluginCopyPolicy"}

# Each listed item by its pointer, which is ["guide_doc", policy, action, index].
items[["guide_doc", name, resolve_action, i]] := item if {
	some name, actions in _actions
	some resolve_action in actions
	listed_paths := _guide_doc_settings[name][resolve_action]
	is_array(listed_paths)
	some i, item in listed_paths
}

# Schema violations of the policies, by category: "fields", "action" or "path".
violations[_classify_violation(violation)] contains violation if {
	some policy_violations in _violations
	some violation in policy_violations
}

# The occurrences of each valid path as [line, pointer], keyed by [policy, path].
occurrences[[pointer[1], path]] contains [document.place(settings.final, pointer).line, pointer] if {
	some pointer, path in items
	not pointer in _malformed_pointers
	not settings.has_placeholder(path)
}

# The pointer of each valid path that its policy lists exactly once, keyed by [policy, path].
unique_pointers[key] := pointer if {
	some key, entries in occurrences
	count(entries) == 1
	some [_, pointer] in entries
}

# Returns the action of the policy name for path. Undefined if it is statically unknown.
resolve_action(name, path) := unique_pointers[[name, path]][2]

resolve_action(name, path) := _default_actions[name] if not occurrences[[name, path]]

# The policy values that still contain a placeholder.
unresolved_values contains value if {
	some name, _ in definitions
	walk(_guide_doc_settings[name], [_, value])
	settings.has_placeholder(value)
}

is_valid if {
	count(_default_actions) == count(definitions)
	count(unique_pointers) == count(occurrences)
}

_actions := {"core_copy_policy": ["retain", "override", "ignore"], "plugin_copy_policy": ["retain", "ignore"]}

# A project with no workflow has the core's policies, which retain everything.
_guide_doc_settings := settings.final.value.guide_doc if {
	is_object(settings.final.value.guide_doc)
} else := {} if {
	settings.final
} else := {} if {
	input.item == null
}

_violations[name] := settings.check_schema(definition, ["guide_doc", name]) if some name, definition in definitions

default _classify_violation(_) := "fields"

_classify_violation(violation) := "path" if count(violation.within) == 2

_classify_violation(violation) := "action" if {
	violation.within == ["default_action"]
	violation.kind != "missing"
}

_malformed_pointers contains array.concat(["guide_doc", name], violation.within) if {
	some name, policy_violations in _violations
	some violation in policy_violations
}

# The action for unlisted paths. It is defined only for a complete, valid policy without placeholders.
_default_actions[name] := object.get(_guide_doc_settings, [name, "default_action"], "retain") if {
	some name, _ in definitions
	not _violations[name][0]
	not _has_unresolved_value(name)
	not settings.events["include-not-found"]
}

_has_unresolved_value(name) if {
	walk(_guide_doc_settings[name], [_, value])
	value in unresolved_values
}
