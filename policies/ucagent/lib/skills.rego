# METADATA
# description: The skills that are active with the workflow input.item.
package ucagent.lib.skills

import data.ucagent.lib.assets

roots := assets.select_active("skill_paths", input.item)

# The skills as {root, directory, directory_name, path}. root is an index into roots, directory is relative to that
# root, and path is the SKILL.md.
active := [{"root": i, "directory": directory, "directory_name": directory_name, "path": file.path} |
	some i, root in roots
	some file in assets.collect_files(root)
	filepath.base(file.name) == "SKILL.md"
	directory := filepath.dir(file.name)
	directory_name := filepath.base(filepath.join(input.root, filepath.join(root.entry.path, directory)))
]

documents[skill.path] := workspace.read_with(skill.path, {"format": "markdown", "encoding": "utf-8"}) if {
	some skill in active
}
