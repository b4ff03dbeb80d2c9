# METADATA
# description: Digests of the stages' checks, by which a run detects that they have changed since it started.
package workflow.lib.check_digests

import data.lib.paths
import data.workflow.lib.artifacts
import data.workflow.lib.model

# {definition, files} for each stage that has checks or a minimum score, by its id.
compute_digests(operator) := {stage.id: {"definition": _hash_definition(stage), "files": files} |
	some stage in model.stages
	_is_verified(stage)
	files := workspace.digests(sort(_find_files(stage, operator) | _find_default_makefiles(stage, operator)), "sha256")
}

# What differs from `stored`, which compute_digests returned for the stage `id`.
find_changes(id, stored) := array.concat(
	["their definition" | not _has_definition(id, stored.definition)],
	[path | some path, digest in stored.files; workspace.digests([path], "sha256")[path] != digest],
)

_has_definition(id, digest) if _hash_definition(model.stage_by_id(id)) == digest

_is_verified(stage) if stage.checks != []

_is_verified(stage) if is_number(stage.min_score)

_hash_definition(stage) := crypto.sha256(json.marshal(object.filter(stage, ["checks", "min_score", "score_range"])))

# The names that make tries, even if they do not exist: a new GNUmakefile would take precedence over the Makefile.
_find_default_makefiles(stage, operator) := {name |
	some check in stage.checks
	filepath.base(check.argv[0]) in {"make", "gmake"}
	some name in ["GNUmakefile", "makefile", "Makefile"]
	not name in artifacts.resolve_output_paths(operator)
}

# A script that a stage outputs is part of the work, and not of the check.
_find_files(stage, operator) := {path |
	some check in stage.checks
	scripts := [arg | some arg in check.argv; regex.match(`(\.(sh|bash|py|[cm]?js|rb|pl|mk)|[Mm]akefile)$`, arg)]
	some template in array.concat(scripts, object.get(check, "files", []))
	path := paths.clean(artifacts.expand_operator(template, operator))
	paths.is_file(path)
	not paths.is_under(path, artifacts.resolve_output_paths(operator))
}
