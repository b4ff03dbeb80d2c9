# METADATA
# description: Validates and evaluates the rules of the result contract.
package mathmod.lib.result_rules

import data.lib.finding
import data.mathmod.lib.contract
import data.mathmod.lib.project_files

kinds := {
	"exists": {"class": "existence", "definition": "#ExistsRule"},
	"columns": {"class": "structure", "definition": "#ColumnsRule"},
	"row_count": {"class": "structure", "definition": "#RowCountRule"},
	"template": {"class": "structure", "definition": "#TemplateRule"},
	"numeric": {"class": "hygiene", "definition": "#NumericRule"},
	"not_blank": {"class": "hygiene", "definition": "#CellsRule"},
	"decimals": {"class": "hygiene", "definition": "#DecimalsRule"},
	"range": {"class": "business", "definition": "#RangeRule"},
	"integer": {"class": "business", "definition": "#CellsRule"},
	"allowed": {"class": "business", "definition": "#AllowedRule"},
	"unique": {"class": "business", "definition": "#CellsRule"},
	"monotonic": {"class": "business", "definition": "#MonotonicRule"},
	"sum": {"class": "business", "definition": "#SumRule"},
	"expr": {"class": "business", "definition": "#ExprRule"},
}

# All rules in contract order, with clean artifact paths.
entries := [object.union(rule, {"artifact": contract.path_key(rule.artifact)}) | some rule in contract.doc.value.rules]

# The well-formed rules by id. If an id is duplicated, the first is used.
rules := {id: entries[min(valid_indexes)] | # regal ignore:prefer-set-or-object-rule
	some id, rule_indexes in indexes
	valid_indexes := {i | some i in rule_indexes; i in well_formed}
	valid_indexes != set()
}

# These are complete rules, so OPA caches them instead of evaluating them for each lookup.
indexes := _indexes # regal ignore:pointless-reassignment

_indexes[rule.id] contains i if some i, rule in entries

well_formed := {i | some i, entry in definition_findings; entry == set()} # regal ignore:prefer-set-or-object-rule

# A rule that cannot be evaluated is not satisfied.
is_satisfied(id) if {
	is_nonempty_artifact(rules[id].artifact)
	results := evaluate_rules(indexes[id])
	every i in indexes[id] {
		_has_passed(entries[i], object.get(results, i, {}))
	}
}

_has_passed(rule, _) if {
	rule.kind == "exists"
	is_nonempty_artifact(rule.artifact)
}

_has_passed(_, outcome) if [outcome.offences, outcome.unknown] == [[], []]

is_nonempty_artifact(path) if {
	contract.artifacts[path]
	workspace.size(path) > 0
}

# The result of table.check for each testable rule in `selected_indexes`, by rule index.
evaluate_rules(selected_indexes) := {i: results[n] | some n, i in testable} if {
	testable := [i | some i in (selected_indexes & well_formed); _is_testable(entries[i])]
	results := table.check([_build_table_check(entries[i]) | some i in testable])
}

# The result of table.corruptions for `rule`. Undefined if the rule is not a test on a table.
find_corruptions(rule) := table.corruptions(_build_table_check(rule)) if _is_testable(rule)

_is_testable(rule) if {
	rule.kind != "exists"
	is_nonempty_artifact(rule.artifact)
	every path in object.get(rule, "with", {}) {
		project_files.is_safe_path(path)
	}
	every path in _template_option(rule) {
		project_files.is_safe_path(path)
	}
}

_build_table_check(rule) := object.union_n([
	{"path": rule.artifact, "tolerance": 1e-9, "most": 20},
	object.filter(contract.artifacts[rule.artifact], ["sheet", "header_rows", "last_row"]),
	_template_option(rule),
	object.remove(rule, ["id", "artifact", "note"]),
	{"values": [formatted | some value in object.get(rule, "values", []); formatted := $"{value}"]},
])

_template_option(rule) := object.filter(
	contract.artifacts[rule.artifact],
	[key | rule.kind == "template"; key := "template"],
)

# The findings about the definition of each rule whose kind is known, by rule index.
definition_findings := {i: _build_definition_findings(i, rule, violations) | # regal ignore:prefer-set-or-object-rule
	some i, rule in entries
	definition := kinds[rule.kind].definition
	violations := schema.check($"mathmod.{definition}", contract.doc.value, ["rules", i])
}

_build_definition_findings(_, _, violations) := {finding.of_violation(contract.doc, entry) |
	some entry in violations
} if {
	violations != []
}

_build_definition_findings(i, rule, []) := {finding.at(contract.doc, array.concat(["rules", i], pointer), message) |
	some [pointer, error] in array.concat(_parameter_errors(rule), _artifact_errors(rule))
	message := $"the rule {text.show(rule.id)} {error}"
}

_parameter_errors(rule) := array.flatten([
	[[[], "needs min or max"] | rule.kind in {"row_count", "range", "sum"}; object.filter(rule, ["min", "max"]) == {}],
	[[["min"], error] | rule.min > rule.max; error := $"has min {rule.min} above max {rule.max}"],
	[[["per_row"], "has both group_by and per_row"] | rule.per_row; rule.group_by],
	[[["cel"], error] | reason := table.condition_fault(rule.cel); reason != ""; error := $"does not compile: {reason}"],
	[[["free", n], error] |
		some n, range in rule.free
		not table.is_range(range)
		error := $"frees {text.show(range)}, which is no range such as B2:D9"
	],
	[[["with", name], error] |
		some name, path in rule["with"]
		project_files.is_safe_path(path)
		table.format(path) == ""
		error := $"reads {text.show(path)}, which is neither CSV nor xlsx"
	],
])

_artifact_errors(rule) := [[
	["artifact"],
	$"is on {text.show(rule.artifact)}, which is not listed under artifacts",
]] if {
	not contract.indexes[rule.artifact]
} else := [[["kind"], $"is for tables, and {rule.artifact} is neither CSV nor xlsx"]] if {
	rule.kind != "exists"
	table.format(contract.artifacts[rule.artifact].path) == ""
} else := [[["kind"], $"needs a template, and {reason}"]] if {
	rule.kind == "template"
	reason := _template_error(contract.artifacts[rule.artifact])
} else := []

_template_error(artifact) := $"{artifact.path} declares none" if not artifact.template

_template_error(artifact) := $"{artifact.template} is neither CSV nor xlsx" if {
	project_files.is_safe_path(artifact.template)
	table.format(artifact.template) == ""
} else := $"{artifact.template} cannot be used: {reason}" if {
	project_files.is_safe_path(artifact.template)
	reason := table.read(artifact.template, {"optional": true}).error.message
}
