# METADATA
# description: >-
#   Validates the contest rules that a project declares. Each set of findings is empty if the file is missing.
package mathmod.lib.contest_rules

import data.core.strength
import data.lib.finding
import data.lib.paths
import data.mathmod.lib.documents
import data.mathmod.lib.plain_text
import data.mathmod.lib.project
import data.mathmod.lib.values

doc := documents.read_valid("contest_rules")

# The sources by id. If an id is duplicated, the first source is used.
sources[source.id] := source if {
	some i, source in doc.value.sources
	not i in _duplicate_indexes
}

unknown_source_findings contains finding.with_fix(
	violation,
	finding.rename_to(text.nearest(rule.source, _source_ids)),
) if {
	some i, rule in doc.value.rules
	not sources[rule.source]
	violation := finding.at(doc, ["rules", i, "source"], $"no source has the id {text.show(rule.source)}")
}

unknown_source_findings contains finding.at(doc, ["sources", i, "path"], message) if {
	project.inputs
	some i, source in doc.value.sources
	_is_unlisted(source)
	message := $"{text.show(source.path)} is not a listed input"
}

unknown_source_findings contains finding.at(doc, ["sources", i, "id"], message) if {
	some i in _duplicate_indexes
	message := $"two sources have the id {text.show(_source_ids[i])}"
}

overclaim_findings contains finding.at(doc, ["rules", i, "strength"], message) if {
	some i, rule in doc.value.rules
	_is_overclaimed(rule)
	authority := sources[rule.source].authority
	cap := $"authority {authority}, which allows at most {strength.caps[authority]}"
	message := $"{rule.check} claims {rule.strength}, but its source {text.show(rule.source)} has {cap}"
}

unverified_findings contains finding.at(
	doc,
	["rules", i],
	$"{rule.check} is a MUST, but {concat("; ", sort(reasons))}",
) if {
	some i, reasons in _verification_errors
	rule := doc.value.rules[i]
}

conflict_findings contains finding.at(doc, ["rules", j, "value"], message) if {
	ambiguities
	some j, later in doc.value.rules
	earlier := [rule |
		some rule in array.slice(doc.value.rules, 0, j)
		has_conflict(rule, later)
		shared_ambiguities(rule, later) == []
	][0]
	descriptions := [$"{text.show(_rule_value(rule))} by {text.show(rule.source)}" | some rule in [earlier, later]]
	message := $"{later.check} is {concat(" and ", descriptions)}, and no ambiguity has both sources as interpretations"
}

ambiguities := documents.read_valid("ambiguity_registry").value.ambiguities

has_conflict(rule, other) if {
	rule.check == other.check
	rule.source != other.source
	_rule_value(rule) != _rule_value(other)
}

# The ambiguities that have the sources of both rules as interpretations.
shared_ambiguities(rule, other) := [ambiguity |
	some ambiguity in ambiguities
	ambiguity.interpretations[rule.source]
	ambiguity.interpretations[other.source]
]

# The indexes of the rules that pass S0 and whose source files exist.
accepted_indexes contains i if {
	some i, rule in doc.value.rules
	source := sources[rule.source]
	not _is_unlisted(source)
	not _is_file_missing(source)
	not _is_overclaimed(rule)
	not _verification_errors[i]
}

_source_ids := [source.id | some source in doc.value.sources]

_duplicate_indexes := values.duplicate_indexes(_source_ids)

_input_paths contains paths.clean(entry.path) if some entry in project.inputs

_rule_value(rule) := object.get(rule, "value", null)

_is_unlisted(source) if {
	values.is_text(source.path)
	not paths.clean(source.path) in _input_paths
}

_is_file_missing(source) if {
	values.is_text(source.path)
	not paths.is_file(source.path)
}

_is_overclaimed(rule) if strength.capped(rule.strength, sources[rule.source].authority) != rule.strength

_must_sources[i] := object.union({"verified": null, "year": null, "path": null}, sources[rule.source]) if {
	some i, rule in doc.value.rules
	rule.strength == "MUST"
	not _is_overclaimed(rule)
}

_verification_errors[i] contains "its source does not have verified: true" if {
	some i, source in _must_sources
	source.verified != true
}

_verification_errors[i] contains $"its source's year is {text.show(source.year)}, not the project's {year}" if {
	year := project.doc.value.year
	some i, source in _must_sources
	source.year != year
}

_verification_errors[i] contains "its source has no path" if {
	some i, source in _must_sources
	not values.is_text(source.path)
}

_verification_errors[i] contains "it has no quote" if {
	some i, _ in _must_sources
	not values.is_text(object.get(doc.value.rules[i], "quote", null))
}

_verification_errors[i] contains $"its quote {text.show(quote)} does not occur in {source.path}" if {
	some i, source in _must_sources
	quote := doc.value.rules[i].quote
	values.is_text(quote)
	content := _source_texts[source.path]
	not contains(content, text.squeeze(quote))
}

_source_texts[path] := text.squeeze(plain_text.extract_text(path)) if {
	some path in {source.path | some source in _must_sources; values.is_text(source.path); not _is_unlisted(source)}
}
