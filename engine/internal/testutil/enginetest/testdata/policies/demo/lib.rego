package demo.lib

view[entry.path] := _content(entry) if some entry in workspace.find(".", "**")

_content(entry) := workspace.read(entry.path).value if entry.kind == "file"

_content(entry) := entry.kind if entry.kind != "file"
