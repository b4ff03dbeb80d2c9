# METADATA
# description: The contest rules that apply to the project, each as {check, value, strength, source}.
package mathmod.lib.active_rules

import data.core.strength
import data.library.mathmod.contests
import data.mathmod.lib.contest_rules
import data.mathmod.lib.project

# MAY rules produce no finding. They are excluded so that no file is read for them.
rules_for_check(check) := {rule | some rule in _rules; rule.check == check; rule.strength != "MAY"}

_rules contains rule if some rule in _declared_rules

_rules contains rule if {
	some rule in _built_in_rules
	not _is_replaced(rule)
}

_declared_rules contains _build_active_rule(rule, source, i in contest_rules.accepted_indexes) if {
	project.doc
	some i, rule in contest_rules.doc.value.rules
	not _is_overridden(rule)
	source := object.get(contest_rules.sources, rule.source, {"id": rule.source, "authority": "F"})
}

_built_in_rules contains _build_active_rule(rule, source, latest == project.doc.value.year) if {
	sets := {rule_set.year: rule_set |
		some rule_set in contests
		project.doc.value.contest in rule_set.contests
		rule_set.year <= project.doc.value.year
	}
	latest := max(object.keys(sets))
	some rule in sets[latest].rules
	some source in sets[latest].sources
	source.id == rule.source
}

# An untrusted source gets authority F (unverified), regardless of the authority that it declares.
_build_active_rule(rule, source, is_trusted) := {
	"check": rule.check,
	"value": object.get(rule, "value", null),
	"strength": strength.capped(rule.strength, authority),
	"source": {"id": source.id, "authority": authority},
} if {
	authority := {true: source.authority, false: "F"}[is_trusted]
}

_is_replaced(built_in) if {
	built_in.strength != "MUST"
	some rule in _declared_rules
	rule.check == built_in.check
}

# A duplicate MUST would report the same violation twice.
_is_replaced(built_in) if {
	some rule in _declared_rules
	object.remove(rule, ["source"]) == object.remove(built_in, ["source"])
}

_is_overridden(rule) if {
	some other in contest_rules.doc.value.rules
	contest_rules.has_conflict(rule, other)
	some ambiguity in contest_rules.shared_ambiguities(rule, other)
	ambiguity.selected == other.source
}
