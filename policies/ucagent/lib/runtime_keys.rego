# METADATA
# description: The configuration keys whose values a plugin exports to the runtime configuration.
package ucagent.lib.runtime_keys

import data.ucagent.lib.plugin
import data.ucagent.lib.secrets

is_well_formed(key) if {
	is_string(key)
	regex.match(`^[\pL_][\pL\pN_]*(\.[\pL_][\pL\pN_]*)*$`, key)
}

# Returns the statically known keys of owner, as {at, state}. state is "valid", "malformed", "repeated" or "secret".
collect_declared(owner) := [{"at": item, "state": _classify_key(item, array.slice(items, 0, i))} |
	some i, item in items
	item.kind != "unknown"
] if {
	items := plugin.extract_items(owner, "runtime_config_keys")
}

# Returns the value of the dotted key in config, or null if it is absent.
lookup_value(config, key) := object.get(config, split(key, "."), null)

# Describes the value of key in doc if the runtime configuration cannot store it. Undefined otherwise.
describe_invalid_type(doc, key) := "a list" if is_array(lookup_value(doc.value, key))

describe_invalid_type(doc, key) := "a mapping" if is_object(lookup_value(doc.value, key))

describe_invalid_type(doc, key) := "an infinity or a NaN" if {
	is_string(lookup_value(doc.value, key))
	document.is_non_finite(doc, split(key, "."))
}

_classify_key(item, earlier) := "malformed" if {
	not _is_key(item)
} else := "repeated" if {
	item.value in {other.value | some other in earlier}
} else := "secret" if {
	secrets.is_secret_key(item.value)
} else := "valid"

_is_key(item) if {
	item.kind == "constant"
	is_well_formed(item.value)
}
