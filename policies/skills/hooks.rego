package skills.hooks

import data.lib.finding
import data.lib.paths
import data.library.skills.hosts

# METADATA
# scope: document
# title: A hook file matches its schema
# description: >-
#   An event is at the top level of `hooks.json` and not under `hooks`; `hooks` is not an object; an event's
#   value is not a list; a group has no `hooks` list; or a handler lacks `type`, or a field that its
#   type requires.
# custom:
#   strength: TECHNICAL_CONSTRAINT
#   source: claude-code-hooks
#   fix: 'Write it as {"hooks": {"EVENT": [{"hooks": [{"type": "command", "command": "..."}]}]}}.'
findings.shape contains finding.at(_doc, [event], $"the event {event} is not under \"hooks\"") if {
	some event in _misplaced_events
}

findings.shape contains finding.of_violation(_doc, violation) if {
	some violation in schema.check("skills.#HookFile", _doc.value, [])
	not _is_caused_by_misplaced_events(violation)
}

# METADATA
# scope: document
# title: Events and handler types are known
# description: >-
#   A hook under an unknown name never runs. Names are case-sensitive. This is a warning, because hosts often
#   add events.
# custom:
#   strength: SHOULD
#   source: claude-code-hooks
#   fix: Correct the name, unless your host is newer than this list.
findings["unknown-name"] contains result if {
	some event, _ in _events
	result := _check_name("event", event, hosts.events, ["hooks", event])
}

findings["unknown-name"] contains result if {
	some pointer, handler in _handlers
	is_string(handler.type)
	result := _check_name("handler type", handler.type, hosts.handler_types, array.concat(pointer, ["type"]))
}

# METADATA
# title: A plugin's hook scripts exist
# description: >-
#   A command names a script below `${CLAUDE_PLUGIN_ROOT}` that is not in the plugin. This is a warning,
#   because a build step may generate the script.
# custom:
#   strength: SHOULD
#   source: claude-code-hooks
#   fix: Add the script, or correct its path.
findings["missing-script"] contains finding.at(_doc, array.concat(pointer, ["command"]), message) if {
	some pointer, handler in _handlers
	is_string(handler.command)
	some [_, script] in regex.find_all_string_submatch_n(`\$\{CLAUDE_PLUGIN_ROOT\}/+([^\s"';]+)`, handler.command, -1)
	regex.match(`^[^$*]*\.(sh|py|js|mjs|cjs|ts|cmd)$`, script)
	_is_missing_script(input.subject.plugin, script)
	message := $"the script {text.show(script)} is not in the plugin"
}

_doc := workspace.read_with(input.subject.path, {"format": "json", "encoding": "utf-8"})

_misplaced_events contains event if {
	input.subject.plugin
	some event, _ in _doc.value
	event in hosts.events
}

_is_caused_by_misplaced_events(violation) if {
	count(_misplaced_events) > 0
	violation.kind == "missing"
	violation.pointer == ["hooks"]
}

_events := _doc.value.hooks if is_object(_doc.value.hooks)

# Each handler, by its pointer.
_handlers[["hooks", event, group_index, "hooks", handler_index]] := handler if {
	some event, groups in _events
	some group_index, group in groups
	some handler_index, handler in group.hooks
}

# The finding for a `name` that is not in `known_names`.
_check_name(kind, name, known_names, pointer) := finding.with_fix(result, fix) if {
	not name in known_names
	fix := finding.rename_to(text.nearest(name, known_names))
	result := finding.at(_doc, pointer, $"unknown {kind} {text.show(name)}")
}

_is_missing_script(_, script) if not filepath.within(script, ".")

_is_missing_script(plugin_root, script) if paths.is_missing(filepath.join(plugin_root, script))
