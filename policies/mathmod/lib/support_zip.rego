# METADATA
# description: The ZIP of supporting material.
package mathmod.lib.support_zip

import data.lib.paths
import data.mathmod.lib.documents
import data.mathmod.lib.project_files

default path := "submission/support.zip"

# An audit removes the release manifest, so it passes the path to its gates and later rounds in the input.
path := input.support_zip if {
	is_string(input.support_zip)
} else := input.memo.support_zip if {
	input.memo.support_zip
} else := input.flags.support_zip if {
	input.flags.support_zip
} else := paths.clean(recorded) if {
	recorded := documents.read_optional("release_manifest").value.support_zip
	project_files.is_safe_path(recorded)
}

# The size in bytes. Undefined unless the ZIP is a non-empty file.
size := bytes if {
	bytes := workspace.size(path)
	bytes > 0
}

# Each member is {name, sha256, encrypted, link}. Undefined if the ZIP is missing or corrupt; a corrupt one fails the
# gate.
members := archive.members(path).members if size
