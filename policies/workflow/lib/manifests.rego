# METADATA
# description: Validates and normalizes a base's manifest, current or previous.
package workflow.lib.manifests

import data.lib.finding
import data.lib.paths

# The findings for all schema violations, duplicate stage ids and inconsistent stages in `doc`.
find_errors(doc) := union({finding.of_shape(doc, "workflow.#Manifest"), _find_duplicates(doc), _find_stage_errors(doc)})

_find_stage_errors(doc) := {finding.at(doc, array.concat(["stages", i], pointer), message) |
	some i, stage in doc.value.stages
	some [pointer, message] in union({_find_check_problems(stage), _find_score_problems(stage)})
}

_find_check_problems(stage) := {[["checks", i], _describe_check_problem(check)] |
	some i, check in stage.checks
	is_object(check)
}

_describe_check_problem(check) := "a check must have either argv or gate" if {
	count(object.keys(check) & {"argv", "gate"}) != 1
} else := $"a check with {kind} cannot have {key}" if {
	some kind, invalid_keys in {"argv": {"paths"}, "gate": {"timeout_seconds", "score", "files"}}
	check[kind]
	key := min(object.keys(check) & invalid_keys)
}

_find_score_problems(stage) := {[["checks"], "only one check may print the score"] |
	count([check | some check in stage.checks; check.score == true]) > 1
} | {[["score_range"], "score_range must be [lowest, highest], and contain min_score"] |
	[lowest, highest] := stage.score_range
	bounds := [lowest, object.get(stage, "min_score", lowest), highest]
	every bound in bounds {
		is_number(bound)
	}
	sort(bounds) != bounds
}

_find_duplicates(doc) := {result |
	ids := [[stage.id, i] | some i, stage in doc.value.stages; is_string(stage.id)]
	sorted := sort(ids)
	some rank, [id, i] in sorted
	sorted[rank - 1][0] == id
	result := finding.at(doc, ["stages", i, "id"], $"an earlier stage has the id {text.show(id)} too")
}

# The parse error or the first finding of `doc`, as {path, line, column, message}. It is undefined if `doc` is valid.
first_error(doc) := error if {
	error := doc.error
} else := min({[result.line, result] | some result in find_errors(doc)})[1]

# The `value` of a valid manifest, with every default applied.
apply_defaults(value) := object.union_n([{"migrations": [], "foreign_terms": []}, value, {
	"components": {name: object.union({"inputs": [], "outputs": []}, component) |
		some name, component in value.components
	},
	"roles": {name: object.union({"write": [], "external": false}, role) | some name, role in value.roles},
	"artifacts": {name: object.union(artifact, _path_fields(artifact.path)) | some name, artifact in value.artifacts},
	"stages": [_normalize_stage(stage) | some stage in value.stages],
}])

_path_fields(path) := {"clean_path": paths.clean(path), "is_directory": regex.match(`/$|(^|/)\.$`, path)}

_normalize_stage(declared) := object.union(stage, derived) if {
	defaults := {
		"inputs": [], "outputs": [], "skills": [], "accepts": [], "back_to": [], "checks": [],
		"loop": "acceptance", "score_range": _default_score_range(object.get(declared, "min_score", 0)),
	}
	stage := object.union(defaults, declared)
	derived := {"is_check": stage.accepts != [], "targets": _send_back_targets(stage)}
}

# A min_score that is not a percentage implies another scale, whose range is unknown.
_default_score_range(min_score) := [0, 100] if {
	min_score >= 0
	min_score <= 100
} else := null

_send_back_targets(stage) := stage.accepts if stage.back_to == []

_send_back_targets(stage) := stage.back_to if stage.back_to != []
