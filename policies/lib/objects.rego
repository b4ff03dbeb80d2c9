# METADATA
# description: Operations on objects and arrays that Rego has no builtin for.
package lib.objects

# Each value of `overrides` replaces the whole value in `base`. object.union would merge nested objects instead.
merge_shallow(base, overrides) := object.union(object.remove(base, object.keys(overrides)), overrides)

# The fields of `source` that `defaults` has keys for, with the default for each one that is absent.
filter_with_defaults(source, defaults) := object.union(defaults, object.filter(source, object.keys(defaults)))

# The first occurrence of each item of an array, in order. It takes quadratic time.
remove_duplicates(items) := [item | some i, item in items; not item in array.slice(items, 0, i)]
