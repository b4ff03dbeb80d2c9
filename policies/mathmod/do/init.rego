package mathmod.do.init

import data.lib.effect
import data.lib.refusal as refusals
import data.mathmod.lib.commands
import data.mathmod.lib.documents
import data.mathmod.lib.event_log
import data.mathmod.lib.validity

refusal := refusals.build_with_command("PROJECT_EXISTS", "project.yaml exists already", commands.resume) if {
	not documents.is_missing("project")
} else := refusals.build("PROJECT_INVALID", schema.check("mathmod.#Project", _project, [])[0].message)

answer := {"created": [write.path | some write in _writes], "command": commands.resume}

effects := array.concat(_writes, [event_log.append_event("init", {})])

_project := object.filter(input.flags, ["contest", "year", "problem", "questions"])

# A project that has lost only project.yaml keeps its epochs and its inputs.
_writes := array.concat(
	[effect.write_text(documents.file_path("project"), document.encode(_project, "yaml"))],
	[documents.write_json(name, value) |
		some [name, value] in [["state", validity.initial], ["input_manifest", {"inputs": []}]]
		documents.is_missing(name)
	],
)
