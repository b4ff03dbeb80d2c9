# METADATA
# description: Predicates, accessors and hashes for JSON values.
package mathmod.lib.values

is_text(value) if {
	is_string(value)
	trim_space(value) != ""
}

# The hash of the canonical JSON, so it does not depend on a file's formatting.
hash_value(value) := crypto.sha256(json.canonical(value))

# source[key], or `fallback` if that is missing or null.
field_or_default(source, key, fallback) := value if {
	value := source[key]
	value != null
} else := fallback

# The indexes of the items of `list` that equal an earlier item.
duplicate_indexes(list) := {index |
	ordered := sort([[value, i] | some i, value in list])
	some position, [value, index] in ordered
	ordered[position - 1][0] == value
}
