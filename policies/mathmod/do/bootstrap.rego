package mathmod.do.bootstrap

import data.lib.effect
import data.mathmod.lib.documents
import data.mathmod.lib.event_log
import data.mathmod.lib.project
import data.mathmod.lib.signature

refusal := project.refusal

answer := {"created": [write.path | some write in _writes]}

effects := array.concat(_writes, [event_log.append_event("bootstrap", answer)])

_writes := [effect.write_text(documents.file_path(name), document.encode(value, "yaml")) |
	some [name, value] in [
		["question_graph", _build_question_map({"depends_on": [], "consumes": [], "produces": []})],
		["problem_signature", _build_question_map(signature.merge_defaults({}, {}))],
		["ambiguity_registry", {"ambiguities": []}],
		["assumption_ledger", {"assumptions": []}],
	]
	documents.is_missing(name)
]

_build_question_map(entry) := {"questions": {question: entry | some question in project.questions}}
