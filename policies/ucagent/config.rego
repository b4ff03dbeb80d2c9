package ucagent.config

import data.lib.finding
import data.lib.paths
import data.library.ucagent.core
import data.ucagent.lib.copy_policies
import data.ucagent.lib.settings
import data.ucagent.lib.stages

# METADATA
# title: A configuration is a mapping
# description: The file, or one that it includes, is a list or a scalar. An empty file is valid.
# custom:
#   strength: MUST
#   source: ucagent-core
#   fix: Write keys and values at the top level.
findings["not-a-mapping"] contains finding.of_violation(file, violation) if {
	some [file, violation] in settings.file_violations
	violation.pointer == []
}

# METADATA
# title: Includes are file names
# description: "`include` is neither a string nor a list of strings, or a name is blank."
# custom:
#   strength: MUST
#   source: ucagent-core
#   fix: Set include to one file name or a list of file names.
findings["include-format"] contains finding.of_violation(file, violation) if {
	some [file, violation] in settings.file_violations
	violation.pointer != []
}

# METADATA
# title: A workflow's includes exist
# description: >-
#   A plugin's workflow includes a file that is neither in the including file's directory nor in the root. In a
#   standalone configuration this is only a note, because UCAgent may run in another directory.
# custom:
#   strength: MUST
#   source: ucagent-core
#   fix: Correct the name, or add the file to the package.
findings["include-missing"] contains finding.at_place(event, $"the include {text.show(event.name)} is not found") if {
	not settings.is_standalone
	some event in settings.events["include-not-found"]
	not paths.is_outside(filepath.join(filepath.dir(event.path), event.name))
}

# METADATA
# title: No file includes itself
# description: A file includes itself, directly or transitively. The finding is at the include that completes the cycle.
# custom:
#   strength: MUST
#   source: ucagent-core
#   fix: Remove one include of the cycle.
findings["include-cycle"] contains finding.at_place(event, $"including {text.show(event.name)} closes a loop") if {
	some event in settings.events["include-cycle"]
}

# METADATA
# title: An edit is well formed
# description: >-
#   An edit, such as `stage[1].task[0:0]`, has a malformed path or a range before its last step,
#   or its value has a lone `@` or bad base64.
# custom:
#   strength: MUST
#   source: ucagent-core
#   fix: Write each selector as [index] or [index:count], and @@ for a literal @.
findings["edit-syntax"] contains _build_edit_finding(event, "is malformed") if {
	some event in settings.events["edit-malformed"]
}

# METADATA
# title: An edit's target exists
# description: >-
#   An edit fails in a list that the file or its includes define: the index is out of range, a key is missing, or a path
#   segment has the wrong type.
# custom:
#   strength: MUST
#   source: ucagent-core
#   fix: Correct the path. Indexes start at 0, and edits apply in order.
findings["edit-target"] contains _build_edit_finding(event, "fails") if {
	some event in settings.events["edit-failed"]
	event.in_own_list
}

# METADATA
# scope: document
# title: Values that depend on another layer are not checked
# description: >-
#   An include is not found, an edit's target is not in this file or the core's defaults, or a checker's class or a copy
#   policy's item still contains a placeholder. Each may be valid at run time.
# custom:
#   strength: HEURISTIC
#   source: ucagent-core
#   fix: Make sure that another layer, or the template context, supplies it.
findings.unresolved contains _build_edit_finding(event, "is not checked, as it needs a lower layer") if {
	some event in settings.events["edit-failed"]
	not event.in_own_list
}

findings.unresolved contains finding.at_place(event, message) if {
	settings.is_standalone
	some event in settings.events["include-not-found"]
	message := $"the include {text.show(event.name)} is not in the workspace, so what it sets is not checked"
}

findings.unresolved contains finding.at(settings.final, pointer, message) if {
	some pointer, value in object.union(stages.classes, copy_policies.items)
	settings.has_placeholder(value)
	message := $"{text.show(value)} is known only at run time, so it is not checked"
}

# METADATA
# title: Lists contain no numbers, booleans or nulls
# description: UCAgent crashes on such an item in any list when it substitutes variables.
# custom:
#   strength: MUST
#   source: ucagent-core
#   fix: Put the item in quotes.
findings["list-item"] contains result if some result in settings.check_list_items(settings.merged)

# METADATA
# title: A dotted key is not used as a path
# description: "In a file, `skill.use_skill: false` is a single key that contains a dot, and has no effect."
# custom:
#   strength: SHOULD
#   source: ucagent-core
#   fix: Nest the keys.
findings["dotted-key"] contains finding.at_place(event, $"{text.show(event.key)} is one key, not a path") if {
	some event in settings.events["literal-key"]
}

# METADATA
# title: No key is repeated
# description: UCAgent keeps the last value of a duplicate key and silently drops the others.
# custom:
#   strength: SHOULD
#   source: ucagent-core
#   fix: Merge the two keys, or remove one.
findings["duplicate-key"] contains finding.at_place(event, message) if {
	some event in settings.events["repeated-key"]
	message := $"the key {text.show(event.key)} is repeated, and its earlier value is lost"
}

# METADATA
# title: An environment default follows a colon
# description: A value is exactly `$(NAME, default)`, which UCAgent does not expand.
# custom:
#   strength: SHOULD
#   source: ucagent-core
#   fix: "Write $(NAME: default)."
findings["env-syntax"] contains finding.at(settings.merged, pointer, message) if {
	walk(settings.merged.value, [pointer, value])
	is_string(value)
	regex.match(`^\$\(\s*\w+\s*,[^)]*\)$`, value)
	message := $"{text.show(value)} stays as it is written; it is not read from the environment"
}

# METADATA
# title: template_overwrite does not set core variables
# description: "`DUT`, `OUT`, `WORKSPACE` and `Version` are substituted before `template_overwrite` is read."
# custom:
#   strength: SHOULD
#   source: ucagent-core
#   fix: Remove the variable, or rename it.
findings["core-variable"] contains finding.at(settings.merged, ["template_overwrite", name], message) if {
	some name, _ in settings.merged.value.template_overwrite
	name in core.variables
	message := $"setting {name} here has no effect"
}

_build_edit_finding(event, outcome) := finding.at_place(event, message) if {
	message := $"the edit {text.show(event.key)} {outcome}: {event.reason}"
}
