# METADATA
# description: Only the user may change the hash of an ingested input, or drop it from the manifest.
package mathmod.lib.inputs

import data.lib.paths
import data.lib.refusal
import data.mathmod.lib.documents
import data.mathmod.lib.project_files

# The refusal to store `entries` as the manifest's inputs. Undefined if they preserve every ingested input.
refuse_replacement(entries) := refusal.build("INPUT_CHANGED", message) if {
	not input.flags.replace_input
	stored := _index_hashes(documents.read_valid("input_manifest").value.inputs)
	updated := _index_hashes(entries)
	replaced := {path |
		some path, hashes in stored
		project_files.is_safe_path(path)
		count(hashes & object.get(updated, path, set())) == 0
	}
	replaced != set()
	message := concat(" ", [
		$"this changes or drops what was ingested as {concat(", ", replaced)};",
		"restore it, or ask the user to repeat the command with --replace-input",
	])
}

_index_hashes(entries) := {path: hashes |
	some path in {paths.clean(entry.path) | some entry in entries}
	hashes := {lower(entry.sha256) | some entry in entries; paths.clean(entry.path) == path}
}
