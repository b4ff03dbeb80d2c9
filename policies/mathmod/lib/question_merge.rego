# METADATA
# description: Merges one question's entries from a draft into a document that all questions share.
package mathmod.lib.question_merge

import data.lib.paths

# The initial value of each shared document.
empty_documents := {
	"problem_card": {"questions": {}},
	"question_graph": {"questions": {}},
	"problem_signature": {"questions": {}},
	"review_matrix": {"questions": {}},
	"constraint_registry": {"constraints": []},
	"ambiguity_registry": {"ambiguities": []},
	"assumption_ledger": {"assumptions": []},
	"probes": {"probes": []},
	"claim_registry": {"claims": []},
	"deferred": {"items": []},
	"result_contract": {"artifacts": [], "rules": []},
}

# Returns {fields, conflicts}: the top-level fields to replace in `stored`, and the draft's ids that another question
# already uses.
merge_draft(name, stored, draft, question) := {
	"fields": _merge_matrix(stored, draft, question),
	"conflicts": set(),
} if {
	name == "review_matrix"
} else := {"fields": _merge_questions(stored.questions, _expand_defaults(draft), question), "conflicts": set()} if {
	name == "problem_signature"
	not stored.defaults
} else := {"fields": _merge_questions(stored.questions, draft, question), "conflicts": set()} if {
	empty_documents[name].questions
} else := _merge_contract(stored, draft, question) if {
	name == "result_contract"
} else := _merge_lists({key: lists}) if {
	some key, _ in empty_documents[name]
	lists := [[_build_item_row(name, item, question) | some item in file[key]] | some file in [stored, draft]]
}

# The new keys or ids in `draft` that belong to no question, typically because of a typo. A merge would drop them.
unowned_ids(name, stored, draft) := _orphaned_ids(name, draft, versions) - _orphaned_ids(name, stored, versions) if {
	versions := [stored, draft]
}

_orphaned_ids(name, file, versions) := {rule.id |
	some rule in file.rules
	not paths.clean(rule.artifact) in declared
} if {
	name == "result_contract"
	declared := {paths.clean(artifact.path) | some version in versions; some artifact in version.artifacts}
} else := {key | some key, _ in file.questions; not _is_question_set({key})} if {
	empty_documents[name].questions
} else := {item.id |
	some key, _ in empty_documents[name]
	some item in file[key]
	not _is_question_set(_item_questions(name, item))
}

_is_question_set(names) if {
	names != set()
	every name in names {
		regex.match(`^Q[1-9][0-9]*$`, name)
	}
}

_merge_questions(stored, draft, question) := {"questions": object.union(others, own)} if {
	others := object.remove(stored, [question])
	own := object.filter(draft.questions, [question])
}

# The merge drops the draft's defaults, so they are copied into its questions if the stored file has none.
_expand_defaults(draft) := {"questions": {name: object.union(draft.defaults, own) |
	some name, own in draft.questions
}} if {
	is_object(draft.defaults)
} else := draft

# Stored cells are dropped if they were written for a different paper.
_merge_matrix(stored, draft, question) := _merge_questions(stored.questions, draft, question) if {
	stored.paper_sha256 == draft.paper_sha256
} else := object.union(_merge_questions({}, draft, question), {"paper_sha256": draft.paper_sha256})

_merge_contract(stored, draft, question) := _merge_lists({"artifacts": artifacts, "rules": rules}) if {
	artifacts := [[_build_artifact_row(item, question) | some item in file.artifacts] | some file in [stored, draft]]
	[stored_paths, draft_paths] := [{row.id | some row in rows; row.is_own} | some rows in artifacts]
	rules := [
		[_build_rule_row(item, stored_paths | draft_paths) | some item in stored.rules],
		[_build_rule_row(item, draft_paths) | some item in draft.rules],
	]
}

# A row wraps an item. `is_own`: it belongs to the question being merged. `is_shared`: it belongs to several questions.
_build_row(item, id, is_own, is_shared) := {"item": item, "id": id, "is_own": is_own, "is_shared": is_shared}

_build_item_row(name, item, question) := _build_row(item, item.id, question in owners, count(owners) > 1) if {
	owners := _item_questions(name, item)
}

_item_questions(name, item) := {item.question} if {
	name in {"probes", "claim_registry", "deferred"}
} else := {question | some question in item.questions}

_build_artifact_row(item, question) := _build_row(item, paths.clean(item.path), item.question == question, false)

_build_rule_row(item, artifacts) := _build_row(item, item.id, paths.clean(item.artifact) in artifacts, false)

# `lists` maps the key of each list to [stored rows, draft rows].
_merge_lists(lists) := {
	"fields": {key: _merge_items(stored, _filter_own_rows(drafted)) | some key, [stored, drafted] in lists},
	"conflicts": {id | some [stored, drafted] in lists; some id in _conflicting_ids(stored, _filter_own_rows(drafted))},
}

_filter_own_rows(rows) := [row | some row in rows; row.is_own]

_conflicting_ids(stored, own_rows) := {row.id | some row in stored; not row.is_own} & {row.id | some row in own_rows}

_merge_items(stored, own_rows) := array.concat(
	replaced,
	[row.item | some row in own_rows; not stored_by_id[row.id]],
) if {
	stored_by_id := _group_by_id(stored)
	drafted := _group_by_id(own_rows)
	replaced := [item |
		some i, row in stored
		some item in _replacement_items(
			row,
			min(object.keys(stored_by_id[row.id])) == i,
			[replacement | some replacement in drafted[row.id]],
		)
	]
}

# The items by id, and then by index.
_group_by_id(rows) := object.union_n([{row.id: {i: row.item}} | some i, row in rows])

# The items that replace a stored row. The second argument is true for the first row with its id. An id that is
# duplicated in the draft stays duplicated, so that the gate reports it.
_replacement_items(_, true, drafted) := drafted if drafted != []

_replacement_items(_, false, drafted) := [] if drafted != []

_replacement_items(row, _, []) := [row.item | true in {row.is_shared, row.is_own == false}]
