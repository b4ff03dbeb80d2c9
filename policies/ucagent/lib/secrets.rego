# METADATA
# description: Masks the secrets of a configuration in a command's answer.
package ucagent.lib.secrets

import data.library.ucagent.core

is_secret_key(key) if regex.match(core.secret_key, key)

# Returns tree with *** for each string whose key is a secret key.
mask_values(tree) := json.patch(tree, [{"op": "replace", "path": pointer, "value": "***"} |
	some pointer, _ in _find_secrets(tree)
])

# Returns errors with *** wherever a message contains a secret from doc or from a flag.
mask_errors(doc, errors) := [object.union(error, {"message": strings.replace_n(masks, error.message)}) |
	some error in errors
] if {
	masks := {secret: "***" |
		some secret in ({value | some value in _find_secrets(object.get(doc, "value", {}))} | _flag_secrets)

		# A shorter value is more likely to match a line number or part of a word.
		count(secret) > 3
	}
}

_find_secrets(tree) := {pointer: value |
	walk(tree, [pointer, value])
	is_string(value)
	key := pointer[count(pointer) - 1]
	is_string(key)
	is_secret_key(key)
}

_flag_secrets contains value if {
	some flag in ["env", "var", "override"]
	some [name, value] in input.flags[flag]
	is_secret_key(name)
}
