package workflow.ask.may_write

import data.lib.paths
import data.workflow.lib.access
import data.workflow.lib.model
import data.workflow.lib.refusals

refusal := object.union(_base_refusal, {"category": _category})

answer := {"ok": true, "category": _category}

_base_refusal := refusals.build_from_finding("bad-manifest", model.first_error) if {
	model.first_error
} else := refusals.build("outside-workspace", $"{text.show(input.flags.file)} is outside the workspace") if {
	_category == "external"
} else := refusals.build(result.code, result.message) if {
	result := access.write_denial(input.flags.role, _target)
}

_category := "external" if {
	paths.is_outside(input.flags.file)
} else := access.path_category(_target)

_target := {
	"clean_path": access.resolve_path(input.flags.file),
	"is_directory": endswith(input.flags.file, "/"),
}
