package skills.plugin

import data.lib.finding
import data.lib.paths
import data.library.skills.hosts

# METADATA
# title: plugin.json matches its schema
# description: >-
#   The manifest is not an object; `name` is absent, empty or has white space; `author` is not an object; or
#   `keywords` is not a list. Unknown fields are allowed.
# custom:
#   strength: TECHNICAL_CONSTRAINT
#   source: claude-code-plugins
#   fix: 'Write it as {"name": "my-plugin", "author": {"name": "..."}, "keywords": ["..."]}.'
findings.manifest contains result if some result in finding.of_shape(_manifest, "skills.#Plugin")

# METADATA
# title: A component's path is inside the plugin
# description: >-
#   A path does not start with `./` or is outside the plugin; or, for `commands`, `agents`, `skills` and
#   `hooks`, it does not exist. `skills` may be `.`. Inline definitions and `https://` URLs are not checked.
# custom:
#   strength: TECHNICAL_CONSTRAINT
#   source: claude-code-plugins
#   fix: Write the path relative to the plugin root, not to .claude-plugin/, and start it with ./.
findings["component-path"] contains finding.at(_manifest, pointer, message) if {
	some pointer, path in _component_paths
	not startswith(path, "https://")
	reason := _check_path(pointer[0], path)
	message := $"the {pointer[0]} path {text.show(path)} {reason}"
}

# METADATA
# title: The standard hook file is not listed in the manifest
# description: >-
#   `hooks` names the plugin's own `hooks/hooks.json`. That file is always loaded, and some versions of
#   Claude Code then fail to load the plugin.
# custom:
#   strength: SHOULD
#   source: host-reports
#   fix: Remove it from hooks.
findings["duplicate-hooks"] contains finding.at(_manifest, pointer, $"{text.show(path)} is loaded anyway") if {
	some pointer, path in _component_paths
	pointer[0] == "hooks"
	paths.clean(path) == "hooks/hooks.json"
}

_manifest := workspace.read_with(filepath.join(input.subject.path, ".claude-plugin/plugin.json"), {"encoding": "utf-8"})

# Each path in the manifest, by its pointer.
_component_paths[[field]] := path if {
	some field, _ in hosts.path_fields
	path := _manifest.value[field]
	is_string(path)
}

_component_paths[[field, i]] := path if {
	some field, _ in hosts.path_fields
	is_array(_manifest.value[field])
	some i, path in _manifest.value[field]
	is_string(path)
}

# Why `path` is invalid for `field`. It is undefined for a valid one.
_check_path(field, path) := "does not start with \"./\"" if {
	not startswith(path, "./")
	[field, path] != ["skills", "."]
} else := "leaves the plugin" if {
	not filepath.within(path, ".")
} else := "does not exist" if {
	hosts.path_fields[field].must_exist
	paths.is_missing(filepath.join(input.subject.path, path))
}
