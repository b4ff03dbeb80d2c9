package lib.objects_test

import data.lib.objects

test_merge_shallow_replaces_nested_objects if {
	objects.merge_shallow({"a": {"x": 1}, "b": 2}, {"a": {"y": 3}, "c": null}) == {"a": {"y": 3}, "b": 2, "c": null}
	objects.merge_shallow({"a": 1}, {}) == {"a": 1}
}

test_filter_with_defaults_drops_unknown_keys if {
	objects.filter_with_defaults({"a": null, "c": 3}, {"a": 1, "b": 2}) == {"a": null, "b": 2}
}

test_remove_duplicates_keeps_first_occurrences if {
	objects.remove_duplicates(["b", "a", "b", "c", "a"]) == ["b", "a", "c"]
	objects.remove_duplicates([]) == []
}
