package skills.marketplace

import data.lib.finding

# METADATA
# scope: document
# title: marketplace.json matches its schema
# description: >-
#   `name` or `owner.name` is absent or empty; `plugins` is not a list; an entry lacks `name` or
#   `source`; or two entries have the same name.
# custom:
#   strength: TECHNICAL_CONSTRAINT
#   source: claude-code-marketplaces
#   fix: Give the marketplace a name and an owner with a name, and each plugin its own name and a source.
findings.manifest contains result if some result in finding.of_shape(_manifest, "skills.#Marketplace")

findings.manifest contains finding.at(_manifest, ["plugins", i, "name"], message) if {
	some name, indexes in _indexes_by_name
	some i in indexes
	i > min(indexes)
	message := $"an earlier entry is also named {text.show(name)}"
}

# METADATA
# title: A local source is a directory in the marketplace
# description: >-
#   A string source is absolute or outside the marketplace; does not start with `./`, and no
#   `metadata.pluginRoot` is set; or is not a directory. A source that is an object is remote, and not checked.
# custom:
#   strength: TECHNICAL_CONSTRAINT
#   source: claude-code-marketplaces
#   fix: Write the plugin's directory relative to the marketplace root, and start it with ./.
findings.source contains finding.at(_manifest, ["plugins", i, "source"], message) if {
	some i, plugin in _plugins
	is_string(plugin.source)
	reason := _check_source(plugin.source)
	message := $"the source {text.show(plugin.source)} {reason}"
}

_manifest := workspace.read_with(
	filepath.join(input.subject.path, ".claude-plugin/marketplace.json"),
	{"encoding": "utf-8"},
)

_plugins := _manifest.value.plugins if is_array(_manifest.value.plugins)

_indexes_by_name := grouping.by_key([[plugin.name, i] |
	some i, plugin in _plugins
	is_string(plugin.name)
])

_plugin_root := _manifest.value.metadata.pluginRoot if is_string(_manifest.value.metadata.pluginRoot)

_base_directories contains input.subject.path

_base_directories contains filepath.join(input.subject.path, _plugin_root)

# Why `source` is invalid. It is undefined for a valid one.
_check_source(source) := "is outside the marketplace" if {
	not filepath.within(source, ".")
} else := "does not start with \"./\"" if {
	source != "."
	not startswith(source, "./")
	not _plugin_root
} else := "is not a folder" if {
	every base in _base_directories {
		not workspace.resolve(filepath.join(base, source)).kind in {"folder", "outside"}
	}
}
