package ucagent.manifest

import data.lib.finding
import data.ucagent.lib.project

# METADATA
# title: A plugin project has a manifest
# description: "`pyproject.toml` registers a plugin, but its directory has no `ucagent-plugin.toml`."
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: Add ucagent-plugin.toml with schema_version, name, entry and python_path.
findings.missing contains finding.in_file(project.anchor_path, "the plugin project has no ucagent-plugin.toml") if {
	not project.has_file("ucagent-plugin.toml")
}

# METADATA
# title: The manifest has only its four keys
# description: The manifest has a key other than `schema_version`, `name`, `entry` and `python_path`.
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: Remove the key. Other metadata belongs in pyproject.toml or the provider.
findings["unknown-field"] contains result if some result in _violations.unknown

# METADATA
# title: The manifest has all four keys
# description: One of `schema_version`, `name`, `entry` and `python_path` is absent.
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: Add the key.
findings["missing-field"] contains result if some result in _violations.missing

# METADATA
# title: The schema version is 1
# description: "`schema_version` is not the integer 1."
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: Write schema_version = 1, without quotes.
findings["schema-version"] contains result if some result in _violations.schema_version

# METADATA
# title: The name is a plugin ID
# description: An ID is lower-case letters and digits, in parts joined by one `-`, `_` or `.`.
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: Change it here, in the entry point's key and in Plugin.name.
findings["id-format"] contains result if some result in _violations.name

# METADATA
# title: The entry names a provider
# description: "`entry` is not a dotted module name, a colon and an attribute name."
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: Write it as "my_package.plugin:get_plugin".
findings["entry-format"] contains result if some result in _violations.entry

# METADATA
# scope: document
# title: The import roots are directories
# description: >-
#   `python_path` is neither a string nor a list of strings, is blank or empty, or names a workspace path that is not a
#   directory. A later root outside the workspace is not checked.
# custom:
#   strength: MUST
#   source: ucagent-core
#   fix: Name the directory that contains the plugin's package, such as "src".
findings["python-path"] contains result if some result in _violations.python_path

findings["python-path"] contains finding.at(project.manifest, missing[0].pointer, $"there is no folder {names}") if {
	missing := [root |
		some root in project.listed_roots
		not root in _escaping_roots
		not root.entry.kind in {"folder", "outside"}
	]
	names := concat(" or ", [text.show(root.raw_path) | some root in missing])
}

# METADATA
# title: The first import root is inside the project
# description: With symlinks resolved, the first root is outside the project directory. Later roots may be outside.
# custom:
#   strength: MUST
#   source: ucagent-core
#   fix: List the directory that contains the entry module first.
findings["python-path-escape"] contains finding.at(project.manifest, root.pointer, message) if {
	some root in _escaping_roots
	message := $"the first import root, {text.show(root.raw_path)}, is outside the project"
}

# METADATA
# title: A project under plugins/ is named in PascalCase
# description: PascalCase is the convention of UCAgent's own repository. The loader does not depend on it.
# custom:
#   strength: HEURISTIC
#   source: ucagent-plugin-guide
#   fix: Rename the directory, as in DesignWithPPA.
findings["folder-case"] contains finding.in_file(project.anchor_path, message) if {
	directory := filepath.join(input.root, input.subject.path)
	filepath.base(filepath.dir(directory)) == "plugins"
	name := filepath.base(directory)
	not regex.match(`^[A-Z][A-Za-z0-9]*$`, name)
	message := $"the folder name {text.show(name)} is not PascalCase"
}

_violations[_classify_violation(violation)] contains finding.of_violation(project.manifest, violation) if {
	some violation in project.violations
}

_classify_violation(violation) := violation.kind if {
	violation.kind in {"unknown", "missing"}
} else := violation.pointer[0]

_escaping_roots contains project.listed_roots[0] if not project.is_inside(project.listed_roots[0].entry)
