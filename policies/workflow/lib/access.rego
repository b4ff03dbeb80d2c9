# METADATA
# description: Write permissions of roles. Paths are clean and relative to the root.
package workflow.lib.access

import data.workflow.lib.directories
import data.workflow.lib.model

main_roles := {"PM", "pm", "build"}

default_roles := {
	"architect": {"write": []},
	"qa": {"write": []},
	"developer": {"write": ["code", "test", "doc"]},
	"developer-code": {"write": ["code"]},
	"developer-test": {"write": ["test"]},
	"developer-doc": {"write": ["code", "test", "doc"], "exts": [".md"]},
}

# `target` is {clean_path, is_directory}, like an artifact.
path_category(target) := "intermediate" if {
	filepath.within(target.clean_path, ".cannbot")
} else := "test" if {
	_directory_names(target) & {"test", "tests"} != set()
} else := "doc" if {
	_directory_names(target) & {"doc", "docs"} != set()
} else := "code"

# The denial, as {code, message}, for `role` writing `target`. It is undefined if the write is allowed.
write_denial(role, target) := result if {
	result := protected_path_denial(role, target.clean_path)
} else := {"code": "upstream-artifact", "message": message} if {
	owner := min({owner | some owner in owners_by_path[target.clean_path]})
	not _canonical_role(role) in {_canonical_role(item) | some item in owners_by_path[target.clean_path]}
	message := $"{target.clean_path} belongs to the role {owner}; {_escalation_hint}"
} else := {"code": "unknown-role", "message": $"the workflow has no role {text.show(role)}"} if {
	path_category(target) != "intermediate"
	not _role_permissions(role)
} else := {"code": result.code, "message": message} if {
	result := permission_denial(role, _role_permissions(role), target)
	message := $"{result.message}; keep scratch files in .cannbot/, or {_escalation_hint}"
}

# The denial for a path that only the main agent may write. Case is ignored, as on some file systems.
protected_path_denial(role, path) := {"code": "protected", "message": message} if {
	not role in main_roles
	regex.match(`^\.cannbot/(([^/]+/)?state\.json$|permissions(/|$))`, lower(path))
	message := $"only the main agent changes {path}; report to it, and it runs \"evaluate ask workflow.next\""
}

# The denial for a `target` whose category or extension is not in the role's `permissions`.
permission_denial(role, permissions, target) := {"code": "category", "message": message} if {
	category := path_category(target)
	category != "intermediate"
	not category in permissions.write
	message := $"{target.clean_path} is in the category {category}, which the role {role} may not write"
} else := {"code": "extension", "message": message} if {
	path_category(target) != "intermediate"
	not target.is_directory
	allowed := [lower(extension) | some extension in permissions.exts]
	permissions.exts
	not concat("", regex.find_n(`\.[^./]*$`, lower(target.clean_path), 1)) in allowed
	message := $"the role {role} may write only the extensions [{concat(", ", allowed)}], and not {target.clean_path}"
}

# The roles that own each file artifact, keyed by its resolved path.
owners_by_path[resolve_path(path)] contains owner if {
	some name, owner in model.owners
	artifact := model.artifacts[name]
	not artifact.is_directory
	some path in _expand_path(artifact.clean_path)
}

# The value of each state file that parses. It is not validated.
raw_states[path] := workspace.read_with(path, {"optional": true}).value if {
	some path in directories.find_state_files(".")
}

# The denial for a sub-agent with no known role, which may write only what every agent role may.
least_role_denial(target) := {"code": "upstream-artifact", "message": message} if {
	owner := min({owner | some owner in owners_by_path[target.clean_path]})
	message := $"{target.clean_path} belongs to the role {owner}; {_dispatch_hint}"
} else := {"code": "unknown-role", "message": message} if {
	path_category(target) != "intermediate"
	not _is_writable_by_all_agents(target)
	message := $"during a run, a sub-agent with no known role may not write {target.clean_path}; {_dispatch_hint}"
}

has_role(role) if _role_permissions(role)

_dispatch_hint := `keep scratch files in .cannbot/, or use the role that "evaluate ask workflow.next" names`

_is_writable_by_all_agents(target) if {
	agent_roles := {name: role | some name, role in model.roles; not role.external}
	count(agent_roles) > 0
	every name, permissions in agent_roles {
		not permission_denial(name, permissions, target)
	}
}

_expand_path(template) := {template} if {
	not contains(template, "{operator}")
} else := {replace(template, "{operator}", state.operator) | some state in raw_states; is_string(state.operator)}

# The path that a write to `path` would change, with symlinks resolved.
resolve_path(path) := object.get(entry, "target", entry.real) if entry := workspace.resolve(path)

_escalation_hint := `report what must change; "evaluate ask workflow.next" says how to send the work back`

_role_permissions(role) := {"write": []} if {
	role in main_roles
} else := model.roles[role] if {
	model.value
} else := default_roles[role] if {
	not model.value
}

_canonical_role(role) := "PM" if role in main_roles

_canonical_role(role) := role if not role in main_roles

_directory_names(target) := {name | some name in split(target.clean_path, "/")} if {
	target.is_directory
} else := {name | some name in split(filepath.dir(target.clean_path), "/")}
