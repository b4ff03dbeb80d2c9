# METADATA
# description: The stages that UCAgent would build, at every depth.
package ucagent.lib.stages

import data.ucagent.lib.settings

# Each stage by its pointer. An ignored stage and its descendants are skipped.
by_pointer[array.concat(pointer, [i])] := stage if {
	some pointer, list in _lists
	_is_reachable(pointer)
	some i, stage in list
	not _is_ignored(stage)
}

_lists[["stage"]] := _top_level

_lists[array.flatten(["stage", relative_pointer, "stage"])] := parent.stage if {
	walk(_top_level, [relative_pointer, parent])
	is_array(parent.stage)
}

_top_level := settings.final.value.stage if is_array(settings.final.value.stage)

# True if pointer alternates between "stage" and an index, and passes through no ignored stage.
_is_reachable(pointer) if {
	every i, step in pointer {
		_is_traversable(i % 2, step, array.slice(pointer, 0, i + 1))
	}
}

_is_traversable(0, "stage", _)

_is_traversable(1, step, pointer) if {
	is_number(step)
	stage := object.get(settings.final.value, pointer, null)
	not _is_ignored(stage)
}

# Uses Python's truthiness.
_is_ignored(stage) if {
	flag := stage.ignore
	not flag in {false, null, 0, "", [], {}}
}

# Each checker's clss, by its pointer.
classes[array.concat(pointer, ["checker", i, "clss"])] := checker.clss if {
	some pointer, stage in by_pointer
	is_array(stage.checker)
	some i, checker in stage.checker
}
