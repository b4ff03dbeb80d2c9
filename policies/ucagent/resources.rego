package ucagent.resources

import data.lib.finding
import data.library.ucagent.descriptors
import data.ucagent.lib.assets
import data.ucagent.lib.plugin

# METADATA
# scope: document
# title: Resources stay inside the plugin's root
# description: >-
#   With symlinks resolved, a resource, a file under it, or a file that a workflow includes is outside `root`. Being
#   inside the project is not enough, because only the package is installed. Symlinks within `root` are valid.
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: Move the file into the package.
findings.escape contains _build_escape_finding(resource, resource.entry.path) if {
	some resource in _unique_resources
	resource.state == "escapes"
}

findings.escape contains _build_escape_finding(resource, link.path) if {
	some resource in _unique_resources
	resource.state == "valid"
	resource.entry.kind == "folder"
	some link in assets.find_escaping_links(resource)
}

findings.escape contains _build_escape_finding(resource, path) if {
	some resource in _unique_resources
	resource.state == "valid"
	resource.field == "config_file"
	some path in assets.find_external_includes(resource.entry.real)
}

# METADATA
# title: Resources exist
# description: A resource does not exist, or is a file where a directory is expected, or the reverse.
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: Correct the path, which is relative to root, or add the file.
findings.missing contains finding.at_place(resource.at, message) if {
	some resource in _unique_resources
	resource.state == "missing"
	expected := concat(" or ", descriptors.resources[resource.field])
	message := $"{resource.field} names {text.show(resource.entry.path)}, which is no {expected}"
}

_build_escape_finding(resource, path) := finding.at_place(resource.at, message) if {
	message := $"{text.show(path)} leads outside the root, {plugin.root}"
}

# A path that is declared twice is reported once.
_unique_resources := [resource |
	some i, resource in assets.declared
	every earlier in array.slice(assets.declared, 0, i) {
		[earlier.entry.path, earlier.state] != [resource.entry.path, resource.state]
	}
]
