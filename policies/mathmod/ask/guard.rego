package mathmod.ask.guard

import data.mathmod.guard

answer := {"allow": true, "code": null} if _denials == set()

answer := object.union(min(_denials), {"allow": false}) if _denials != set()

_event := workspace.read_with(input.flags.event, {"format": "json", "optional": true})

_call := {"error": $"the event cannot be read: {_event.error.message}"} if {
	_event.error
} else := object.union(host.call(_event.value), {"mcp": input.flags.mcp})

_denials := {{"code": "EVENT_INVALID", "message": _call.error}} if {
	_call.error
} else := denials if {
	# regal ignore:with-outside-test-context
	denials := guard.denials with input as _call
}
