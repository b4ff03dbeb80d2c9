package mathmod.do.draft

import data.lib.effect
import data.lib.paths
import data.lib.refusal as refusals
import data.library.mathmod.paper.skeletons
import data.library.mathmod.paper_words as words
import data.mathmod.lib.claims
import data.mathmod.lib.commands
import data.mathmod.lib.draft_archive
import data.mathmod.lib.paper_layout
import data.mathmod.lib.paper_references
import data.mathmod.lib.paper_source
import data.mathmod.lib.project

refusal := project.refusal if {
	not project.doc
} else := refusals.build("DRAFT_ARCHIVED", "the release archived the draft; invalidate or compute restores it") if {
	paper_references.draft_path in {restore_effect.path | some restore_effect in draft_archive.restore_effects}
}

answer := {
	"path": paper_references.draft_path,
	"created": _is_missing,
	"command": commands.format_action("build-paper", []),
}

effects := [effect.write_text(paper_references.draft_path, _skeleton) | _is_missing]

default _is_missing := false

_is_missing if paths.is_missing(paper_references.draft_path)

_skeleton := jinja.render(skeletons[paper_layout.contest.language], {
	"ai_used": object.get(project.doc.value, "ai_used", null) != false,
	"code_reference": "{{code:src}}",
	"questions": [{"number": i + 1, "chinese_number": words.chinese_numbers[i], "evidence": _format_evidence(question)} |
		some i, question in project.questions
	],
}).text

_format_evidence(question) := [_format_reference(claim) | some claim in claims.entries; claim.question == question]

_format_reference(claim) := concat("", ["{{", claim.type, ":", claim.id, "}}"]) if claim.type in {"table", "figure"}

_format_reference(claim) := concat("", [paper_source.escape_markdown(claim.text), ": {{claim:", claim.id, "}}"]) if {
	claim.type == "result"
}
