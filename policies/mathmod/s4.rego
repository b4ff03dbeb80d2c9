# METADATA
# description: The result contract is valid and covers every result.
package mathmod.s4

import data.lib.finding
import data.mathmod.lib.contract
import data.mathmod.lib.project
import data.mathmod.lib.project_files
import data.mathmod.lib.result_rules
import data.mathmod.lib.result_scope as scope

# METADATA
# title: The contract has artifacts and rules
# description: The gate's other rules are skipped if either list is empty.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: List each result file under artifacts, and give it rules.
findings["empty-rules"] contains finding.at(contract.doc, [list], $"the contract has no {list}{suffix}") if {
	list := scope.empty_list_name
	suffix := concat("", [phrase | question := input.question; phrase := $" for {question}"])
}

# METADATA
# scope: document
# title: Rule ids and artifact paths are unique
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Rename or remove the later one.
findings["duplicate-id"] contains finding.at(contract.doc, ["rules", i, "id"], message) if {
	some i, rule in scope.rules
	i > min({other | some other in result_rules.indexes[rule.id]; scope.rules[other]})
	message := $"the rule id {text.show(rule.id)} is repeated"
}

findings["duplicate-id"] contains finding.at(contract.doc, ["artifacts", i, "path"], message) if {
	some i, artifact in scope.entries
	i > min(contract.indexes[contract.path_key(artifact.path)])
	message := $"the artifact {text.show(artifact.path)} is repeated"
}

# METADATA
# title: The contract's paths stay in the project
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Write the path relative to the project directory, with "/" and without "..".
findings["unsafe-path"] contains finding.at(contract.doc, pointer, $"{text.show(path)} is not a safe path") if {
	some [pointer, path] in _paths
	not project_files.is_safe_path(path)
}

# METADATA
# title: Every rule is of a known kind
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Use a kind that "evaluate schema mathmod.result-contract" lists.
findings["unknown-kind"] contains finding.with_fix(violation, fix) if {
	some i, rule in scope.rules
	not result_rules.kinds[rule.kind]
	violation := finding.at(contract.doc, ["rules", i, "kind"], $"there is no rule kind {text.show(rule.kind)}")
	fix := finding.rename_to(text.nearest(rule.kind, sort(object.keys(result_rules.kinds))))
}

# METADATA
# title: Every rule can be evaluated
# description: >-
#   A parameter is missing, unknown or of the wrong type, min exceeds max, the CEL does not compile, the artifact is
#   not listed, a template rule has no readable template, or a table rule is applied to a file that is not a table.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Compare the rule with "evaluate schema mathmod.result-contract".
findings["malformed-rule"] contains violation if {
	some i in object.keys(scope.rules)
	some violation in result_rules.definition_findings[i]
}

# METADATA
# scope: document
# title: Every result file has a rule
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: List the file in the contract and give it rules, or move it to .mathmod/work.
findings["uncovered-file"] contains finding.in_file(path, $"{path} is no artifact of the result contract") if {
	scope.is_unfiltered
	count(scope.entries) > 0
	some path in project_files.files_under("results")
	not contract.indexes[path]
}

findings["uncovered-file"] contains finding.in_file(path, $"the result contract has no rule on {path}") if {
	some path in (object.keys(scope.nonempty_artifacts) - _paths_with_rules)
}

# METADATA
# title: A submitted table has rules of all four classes
# description: The classes are existence, structure, hygiene and business. Any other artifact needs only an exists rule.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Add a rule of each class that is missing.
findings["rule-class-missing"] contains _build_artifact_finding(path, [], message) if {
	some path, artifact in object.filter(scope.nonempty_artifacts, _paths_with_rules)
	present := object.get(_classes_present, path, set())
	missing := [_format_class(class) | some class in _required_classes(artifact); not class in present]
	missing != []
	message := $"{path} has no rule of {concat(", nor of ", missing)}"
}

# METADATA
# title: A result with a template is compared with it
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Add a rule of the kind template.
findings["template-unchecked"] contains _build_artifact_finding(path, ["template"], message) if {
	some path, artifact in scope.nonempty_artifacts
	project_files.is_safe_path(artifact.template)
	not path in _paths_with_template_rules
	message := $"no rule compares {path} with its template"
}

# METADATA
# title: Every official template is filled
# description: A CSV or xlsx input of type template is not the template of any artifact.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Have a run write a filled copy to results/, and list that as an artifact with this "template".
findings["template-unused"] contains finding.at(contract.doc, ["artifacts"], $"no result fills {path}") if {
	scope.is_unfiltered
	count(scope.entries) > 0
	filled := {contract.path_key(artifact.template) | some artifact in scope.entries}
	some path in project.input_paths("template")
	table.format(path) != ""
	not contract.path_key(path) in filled
}

# METADATA
# title: A submitted table has data rows
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Write the results below the header.
findings["empty-table"] contains finding.in_file(path, $"{path} has no data row") if {
	some path, artifact in scope.nonempty_artifacts
	_is_submitted_table(artifact)
	sheets := table.read(path, object.filter(artifact, ["header_rows", "last_row"])).sheets
	{sheet.rows | some sheet in sheets} == {0}
}

# METADATA
# title: Every question has a result
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: List a submission or intermediate artifact for the question.
findings["question-without-result"] contains finding.at(contract.doc, ["artifacts"], message) if {
	count(scope.entries) > 0
	answered := {artifact.question | some artifact in scope.entries; object.get(artifact, "role", "") != "figure"}
	some question in project.questions
	scope.is_in_scope(question)
	not question in answered
	message := $"{question} has no submission or intermediate artifact"
}

_paths contains [["artifacts", i, field], path] if {
	some i, artifact in scope.entries
	some field, path in object.filter(artifact, ["path", "template"])
}

_paths contains [["rules", i, "with", name], path] if {
	some i, rule in scope.rules
	is_object(rule["with"])
	some name, path in rule["with"]
	is_string(path)
}

_paths_with_rules contains rule.artifact if some rule in scope.rules

_paths_with_template_rules contains rule.artifact if {
	some rule in scope.rules
	rule.kind == "template"
}

_classes_present[rule.artifact] contains result_rules.kinds[rule.kind].class if {
	some i, rule in scope.rules
	i in result_rules.well_formed
}

_required_classes(artifact) := ["existence", "structure", "hygiene", "business"] if {
	_is_submitted_table(artifact)
} else := ["existence"]

_format_class(class) := $"the class {class} ({concat(", ", names)})" if {
	names := {name | some name, kind in result_rules.kinds; kind.class == class}
}

_is_submitted_table(artifact) if {
	artifact.role == "submission"
	table.format(artifact.path) != ""
}

_build_artifact_finding(path, pointer, message) := finding.at(contract.doc, array.concat(entry, pointer), message) if {
	entry := ["artifacts", min(contract.indexes[path])]
}
