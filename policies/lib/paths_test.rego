package lib.paths_test

import data.lib.paths

_kinds := {"file", "folder", "special", "missing", "outside"}

# A mock of workspace.resolve in which each path is the name of its own kind.
_mock_resolve(path) := {"kind": path}

test_each_file_test_accepts_only_its_kinds if {
	accepted_kinds := {
		"is_file": {kind | some kind in _kinds; paths.is_file(kind)},
		"is_directory": {kind | some kind in _kinds; paths.is_directory(kind)},
		"is_missing": {kind | some kind in _kinds; paths.is_missing(kind)},
		"is_outside": {kind | some kind in _kinds; paths.is_outside(kind)},
		"is_present": {kind | some kind in _kinds; paths.is_present(kind)},
	} with workspace.resolve as _mock_resolve
	accepted_kinds == {
		"is_file": {"file"},
		"is_directory": {"folder"},
		"is_missing": {"missing"},
		"is_outside": {"outside"},
		"is_present": {"file", "folder", "special"},
	}
}

test_file_tests_read_the_workspace if {
	paths.is_directory(".")
	paths.is_missing("a.txt")
	paths.is_outside("../a.txt")
}

test_clean if {
	paths.clean("./a//b/../c/") == "a/c"
	paths.clean("") == "."
}

test_is_under_compares_whole_path_segments if {
	paths.is_under("a", {"a"})
	paths.is_under("a/b/c", ["x", "a"])
	paths.is_under("a/b", {"."})
	not paths.is_under("ab/c", {"a"})
	not paths.is_under("a", {"a/b"})
}
