# METADATA
# description: The append-only log of successful actions.
package mathmod.lib.event_log

import data.lib.effect

path := ".mathmod/events.jsonl"

# The effect that logs the event `name` with the extra `fields`. It is the last effect of every successful action.
append_event(name, fields) := effect.append_text(path, $"{json.canonical(entry)}\n") if {
	entry := object.union(fields, {"at": input.now, "event": name})
}
