package ucagent.workflow

import data.ucagent.lib.settings
import data.ucagent.lib.stages

# METADATA
# scope: document
# title: Stages are a list of mappings
# description: >-
#   `stage` is neither a list nor null, or an item is not a mapping; `checker` is not a list; or `skill_list` is neither
#   a list of names nor null. The workflow rules skip a stage whose `ignore` is true.
# custom:
#   strength: MUST
#   source: ucagent-core
#   fix: Write each stage and each checker as a list item that starts with "- name:".
findings["stage-shape"] contains violation.finding if {
	some violation in settings.check_schema("ucagent.#Stages", ["stage"])
}

findings["stage-shape"] contains result if some result in _violations.structure

# METADATA
# title: A stage has a name
# description: "`name` is missing, blank or not a string. It need not be unique."
# custom:
#   strength: MUST
#   source: ucagent-core
#   fix: Give the stage a name.
findings["stage-name"] contains result if some result in _violations.name

# METADATA
# title: A stage has a description and a task
# description: "`desc` or `task` is missing. An empty task is valid."
# custom:
#   strength: SHOULD
#   source: ucagent-core
#   fix: Add the field.
findings["stage-field"] contains result if some result in _violations.field

# METADATA
# title: A checker names its class
# description: >-
#   A checker is not a mapping or has no `clss`; or its `args` or `extra_args` is not a mapping (null is invalid).
# custom:
#   strength: MUST
#   source: ucagent-core
#   fix: "Set clss, and write args: {} if there are no arguments."
findings["checker-shape"] contains result if some result in _violations.checker

_violations[_classify_violation(violation.within)] contains violation.finding if {
	some pointer, _ in stages.by_pointer
	some violation in settings.check_schema("ucagent.#Stage", pointer)
}

default _classify_violation(_) := "structure"

_classify_violation(["name"]) := "name"

_classify_violation([field]) := "field" if field in {"desc", "task"}

_classify_violation(relative_pointer) := "checker" if {
	relative_pointer[0] == "checker"
	count(relative_pointer) > 1
}
