package workflow.ask.resolve

import data.workflow.lib.components
import data.workflow.lib.layout
import data.workflow.lib.model
import data.workflow.lib.refusals

# With either manifest error, the skills cannot be located.
refusal := refusals.build_from_finding("bad-manifest", min(layout.child_errors)) if {
	count(layout.child_errors) > 0
} else := refusals.build_from_finding("bad-manifest", model.doc.error) if {
	layout.base == "."
} else := refusals.build("final-overridden", $"{file} shadows a final component of the base") if {
	_kind == "final"
	file := components.override_skills[input.flags.name]
} else := refusals.build("unknown-component", $"there is no skill {text.show(input.flags.name)}") if {
	not components.resolve_skill(input.flags.name)
}

answer := object.union(
	{"ok": true, "name": input.flags.name, "kind": _kind},
	components.resolve_skill(input.flags.name),
)

_kind := object.get(components.kinds, input.flags.name, "added")
