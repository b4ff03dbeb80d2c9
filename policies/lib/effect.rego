# METADATA
# description: Builds the effects of actions. The first parameter is always the path that the effect changes.
package lib.effect

write_text(path, content) := {"op": "write", "path": path, "text": content}

write_json(path, value) := {"op": "write", "path": path, "json": value}

# `members` maps each name in the archive to the path of its source file.
write_zip(path, members) := {"op": "zip", "path": path, "members": members}

# The engine appends after the commit, and outside the journal.
append_text(path, content) := {"op": "append", "path": path, "text": content}

copy_file(path, source_path) := {"op": "copy", "path": path, "from": source_path}

create_directory(path) := {"op": "folder", "path": path}

# Removes a file, a symlink, or a directory and its contents.
remove_path(path) := {"op": "remove", "path": path}
