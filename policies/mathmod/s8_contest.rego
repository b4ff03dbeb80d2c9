package mathmod.s8

import data.lib.finding
import data.mathmod.lib.active_rules
import data.mathmod.lib.contest
import data.mathmod.lib.documents

# METADATA
# title: The entry contains no identity term
# description: An item of identity_terms in project.yaml is in a submitted file. This applies to every contest and year.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Remove the term from the text, the properties or the file name, and build the paper and the ZIP again.
findings["identity-term"] contains violation if some violation in contest.identity_findings

# METADATA
# title: The contest's mandatory rules are met
# description: A rule from a verified official document of this year is violated. The finding cites that document.
# custom:
#   strength: MUST
#   source: contest-rule
#   fix: Change the paper or the support ZIP as the contest requires.
findings["contest-must"] contains violation if some violation in _violations_by_strength.MUST

# METADATA
# title: The contest's constraints are met
# description: A contest rule of strength TECHNICAL_CONSTRAINT or IMPLEMENTATION_CONSTRAINT is violated.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: contest-rule
#   fix: Change the paper or the support ZIP, or the rule in .mathmod/contest_rules.yaml.
findings["contest-constraint"] contains violation if {
	some strength in ["TECHNICAL_CONSTRAINT", "IMPLEMENTATION_CONSTRAINT"]
	some violation in _violations_by_strength[strength]
}

# METADATA
# title: The contest's recommendations and unverified rules are met
# description: The violated rule is a recommendation, is known only from third parties, or is for another year.
# custom:
#   strength: SHOULD
#   source: contest-rule
#   fix: Follow the rule, or add this year's official rule to .mathmod/contest_rules.yaml.
findings["contest-should"] contains violation if some violation in _violations_by_strength.SHOULD

# METADATA
# title: The contest's heuristic rules are met
# custom:
#   strength: HEURISTIC
#   source: contest-rule
#   fix: Consider following it.
findings["contest-note"] contains violation if some violation in _violations_by_strength.HEURISTIC

# METADATA
# title: Every contest rule could be checked
# description: A file has no usable text, or a heading or a setting is missing. This is never a violation.
# scope: document
# custom:
#   strength: HEURISTIC
#   source: contest-rule
#   fix: Check it manually.
findings["contest-unchecked"] contains _add_citation(rule, violation, " was not checked") if {
	some [rule, violation] in contest.unchecked
}

findings["contest-unchecked"] contains finding.at_place(error, message) if {
	error := documents.load_error("contest_rules")
	message := $"none of this file's rules was checked: {error.message}"
}

# METADATA
# title: Every submitted file could be searched for identity terms
# description: A file has no usable text. If a contest rule requires anonymity, contest-unchecked reports this instead.
# custom:
#   strength: HEURISTIC
#   source: mathmod-pipeline
#   fix: Check it manually.
findings["identity-unchecked"] contains object.union(violation, {"message": message}) if {
	active_rules.rules_for_check("anonymous") == set()
	some violation in contest.unsearchable_findings
	message := $"identity_terms was not checked: {violation.message}"
}

_violations_by_strength[rule.strength] contains _add_citation(rule, violation, "") if {
	some [rule, violation] in contest.violations
}

_add_citation(rule, violation, suffix) := object.union(violation, {
	"message": $"{rule.check}{suffix}: {violation.message} (source {text.show(rule.source.id)})",
	"source": rule.source,
})
