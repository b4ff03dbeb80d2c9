# METADATA
# description: Parses and validates the draft's references, such as {{claim:R3:.2f}} and {{table:T1}}.
package mathmod.lib.paper_references

import data.lib.paths
import data.mathmod.lib.claims
import data.mathmod.lib.number_format
import data.mathmod.lib.paper_layout
import data.mathmod.lib.paper_tables
import data.mathmod.lib.project_files
import data.mathmod.lib.source_tree

draft_path := ".mathmod/work/paper.md"

# Undefined if the draft is missing or unreadable.
draft_lines := regex.split(`\r\n|\r|\n`, text.read(draft_path, {"optional": true}).text)

# Each is {text, line, column, kind, id, spec, is_block}. A block reference is alone on its line.
references := [object.union(match, {
	"kind": kind,
	"id": id,
	"spec": spec,
	"is_block": trim_space(draft_lines[match.line - 1]) == match.text,
}) |
	some match in text.matches(_pattern, concat("\n", draft_lines))
	[_, kind, id, spec] := regex.find_all_string_submatch_n(_pattern, match.text, 1)[0]
]

# The first claim with each id, and its index in the registry.
claim_indexes[id] := min(indexes) if {
	some id, indexes in grouping.by_key([[claim.id, i] | some i, claim in claims.entries])
}

find_claim(reference) := claims.entries[claim_indexes[reference.id]] if reference.kind != "code"

find_code_files(reference) := [path |
	some path in source_tree.files
	filepath.within(path, paths.clean(reference.id))
	paper_layout.is_code_file(path)
]

# The number of a table or a figure, in the order in which the draft inserts them.
find_caption_number(reference) := [i | some i, id in _block_ids[reference.kind]; id == reference.id][0] + 1

valid_references := [reference | some reference in references; not _format_error(reference)]

violations contains build_finding(reference, _format_error(reference)) if some reference in references

build_finding(reference, error) := {
	"path": draft_path,
	"line": reference.line,
	"column": reference.column,
	"message": $"{reference.text}: {error}",
}

_pattern := `\{\{ *([A-Za-z]{3,}) *[:：] *([^{}\n:|]*?) *(?:[:|] *([^{}\n]*?) *)?\}\}`

_block_ids[kind] := [reference.id | some reference in references; reference.kind == kind; reference.is_block] if {
	some kind in ["table", "figure"]
}

_format_error(reference) := "the kind must be claim, table, figure or code" if {
	not reference.kind in {"claim", "table", "figure", "code"}
} else := "the format must be like .2f, ,.0f, .1% or .3e" if {
	not number_format.is_valid_spec(reference.spec)
} else := _format_code_error(reference) if {
	reference.kind == "code"
} else := $"no claim has the id {text.show(reference.id)}" if {
	reference.kind != "code"
	not find_claim(reference)
} else := _format_value_error(reference, find_claim(reference)) if {
	reference.kind == "claim"
} else := _format_block_error(reference, find_claim(reference)) if {
	reference.kind != "claim"
}

_format_code_error(reference) := "it must be alone on its line" if {
	not reference.is_block
} else := "no source file in src has this path" if {
	find_code_files(reference) == []
} else := $"{path} is not readable text" if {
	path := [file | some file in find_code_files(reference); text.read(file, {"optional": true}).error][0]
}

_format_value_error(reference, claim) := $"the {claim.type} claim has no value" if {
	not type_name(object.get(claim, "value", null)) in {"number", "string"}
} else := $"a format needs a number, and the value is {text.show(claim.value)}" if {
	reference.spec != ""
	not is_number(claim.value)
}

_format_block_error(reference, claim) := $"the claim's type is {claim.type}" if {
	claim.type != reference.kind
} else := $"the {reference.kind} must be inserted exactly once, by a reference that is alone on its line" if {
	count([id | some id in _block_ids[reference.kind]; id == reference.id]) != 1
} else := $"{text.show(claim.artifact)} is not a file of this project" if {
	not claims.is_readable(claim.artifact)
} else := _format_table_error(claim) if {
	reference.kind == "table"
} else := "a figure must be a PNG, JPEG or GIF file" if {
	reference.kind == "figure"
	not project_files.file_extension(claim.artifact) in {"png", "jpg", "jpeg", "gif"}
}

_format_table_error(claim) := $"the claim's range cannot be read from {claim.artifact}" if {
	not paper_tables.resolve_range(claim)
} else := $"the table has more than {paper_tables.max_cell_count} cells; give the claim a smaller range" if {
	paper_tables.is_too_large(paper_tables.resolve_range(claim))
}
