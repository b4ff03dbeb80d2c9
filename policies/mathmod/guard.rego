# METADATA
# description: >-
#   Prevents an agent's tools from changing the project's state, which only actions may change, and its inputs.
package mathmod.guard

denials contains {"code": "PROTECTED_PATH", "message": message} if {
	some write in input.writes
	_is_protected(lower(write.path))
	message := concat(" ", [
		$"{write.path} is the project's state, which only evaluate changes.",
		$"Draft in .mathmod/work/, and hand a file in with {_put_hint}.",
		"`evaluate ask mathmod.resume` gives the next command.",
	])
}

denials contains {"code": "PROTECTED_PATH", "message": message, "needs_user": true} if {
	["remove", "."] in {[write.op, write.path] | some write in input.writes}
	workspace.resolve(".mathmod").kind == "folder"
	workspace.resolve(".mathmod/release_manifest.json").kind == "missing"
	message := "This removes the state of a project that is not released, which is the user's decision."
}

denials contains {"code": "PROTECTED_INPUT", "message": message, "needs_user": true} if {
	some write in input.writes
	op := object.get(write, "intent", write.op)
	op in {"write", "remove"}
	write.path != "."
	some path in _ingested_paths
	_is_changed_by(lower(path), lower(write.path), op)
	message := concat(" ", [
		$"{path} is an ingested input, and changing or removing it is the user's decision.",
		"Have the code in src/ write a cleaned copy to results/.",
	])
}

denials contains {"code": "INPUT_CHANGED", "message": message, "needs_user": true} if {
	some command in input.commands
	command.action == "mathmod.ingest"
	some entry in _manifest_entries
	_may_replace(command, entry)
	message := $"{entry.path} is already ingested, and accepting a changed version of it is the user's decision."
}

denials contains {"code": "USE_MCP", "message": message} if {
	input.mcp
	some command in input.commands
	some name in _state_changing_actions(command)
	message := $"{name} changes the project's state through a shell. Use the tools of the MCP server mathmod."
}

default _put_hint := "`evaluate do mathmod.put --path <path> --from <draft>`"

_put_hint := "the tool put_canonical_artifact" if input.mcp

_is_protected(path) if {
	filepath.within(path, ".mathmod")
	not filepath.within(path, ".mathmod/work")
}

_is_changed_by(path, target, _) if path == target # regal ignore:equals-pattern-matching

_is_changed_by(path, target, "remove") if filepath.within(path, target)

_manifest_entries contains entry if {
	some entry in workspace.read_with(".mathmod/input_manifest.json", {"optional": true}).value.inputs
	is_string(entry.path)
}

# The input has changed, and the command names it or has a path that is only known when it runs.
_may_replace(command, entry) if {
	workspace.digests([entry.path], "sha256")[entry.path] != lower(entry.sha256)
	_ingest_targets(command) - {workspace.resolve(entry.path).path} == set()
}

# Another command of the script may change the input first.
_may_replace(command, entry) if {
	workspace.resolve(entry.path).path in _ingest_targets(command)
	some other in input.commands
	not other.program in {"evaluate", "cd"}
}

# The existing files that --path names.
_ingest_targets(command) := {resolved.path |
	some i, arg in command.argv
	some path in array.concat(
		[command.argv[i + 1] | arg == "--path"],
		[trim_prefix(arg, "--path=") | startswith(arg, "--path=")],
	)
	resolved := workspace.resolve(path)
	resolved.kind == "file"
}

# Each input by its listed path and by its target, because the path of a write has its symlinks resolved.
_ingested_paths contains path if {
	some entry in _manifest_entries
	resolved := workspace.resolve(entry.path)
	resolved.kind == "file"
	some path in {resolved.path, resolved.real}
}

_state_changing_actions(command) := [command.action] if {
	startswith(command.action, "mathmod.")
} else := {command.program, command.script} & _legacy_scripts

_legacy_scripts := {"execution_protocol.py", "mathmod_orchestrator.py", "mathmod_pipeline.py"}
