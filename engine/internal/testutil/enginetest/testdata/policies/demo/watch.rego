package demo.do.watch

runs := {"it": {"argv": ["sh", "-c", input.flags.script]}} if input.round == 1

memo := [
	workspace.read("read.txt").value, workspace.digests(["d/hashed", "own/file"], "sha256"),
	workspace.resolve("absent"), workspace.list("d"),
] if {
	input.round == 1
}

effects := [{"op": "write", "path": "own/file", "text": "new"}] if input.round == 1

answer := {"changed": workspace.changed()} if input.round == 2
