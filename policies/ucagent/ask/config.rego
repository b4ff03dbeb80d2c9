package ucagent.ask.config

import data.ucagent.lib.answers
import data.ucagent.lib.layers
import data.ucagent.lib.secrets
import data.ucagent.lib.selection

# If the requested workflow cannot be resolved, no configuration is returned, because its layer would be missing.
answer := answers.build(selection.errors, {}) if {
	selection.errors != []
} else := answers.build(layers.errors, _fields)

failed if not answer.ok

default _fields := {}

_fields := {"config": secrets.mask_values(layers.final.value), "layers": layers.files, "origins": _origins}

# A key that contains a dot can have the same dotted path as nested keys. The nested keys take precedence.
_origins := {dotted_path: layers.find_origin(min(pointers)) | some dotted_path, pointers in _leaves}

_leaves := grouping.by_key([[concat(".", pointer), pointer] |
	walk(layers.final.value, [pointer, value])
	pointer != []
	every key in pointer {
		is_string(key)
	}
	_is_leaf(value)
])

_is_leaf(value) if not is_object(value)

_is_leaf(value) if value == {}
