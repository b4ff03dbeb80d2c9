# METADATA
# description: Selects the Python files that scan reads, from its flags.
package testgen.lib.selection

import data.lib.paths
import data.library.testgen.protocol
import data.library.testgen.scan
import data.testgen.lib.commands

source_dirs := commands.parse_paths(input.flags.source_dirs)

exclude_dirs := commands.parse_paths(object.get(input.flags, "exclude_dirs", ""))

source_paths := sort(_candidates - object.keys(excluded))

# Maps each file that was left out to the reason.
excluded[path] := _exclusion_reason(path) if some path in _candidates

_exclusion_reason(path) := "--exclude" if {
	_has_matching_glob(path, _exclude_globs)
} else := "tooling" if {
	_include_globs == []
	_is_tooling(path)
}

_include_globs := commands.parse_paths(object.get(input.flags, "include", ""))

_exclude_globs := commands.parse_paths(object.get(input.flags, "exclude", ""))

_skipped_patterns := array.concat(["**/test", "**/tests", "**/.*/*"], protocol.ignored)

# An ignored path is scanned if --source-dirs names it.
_ignore_rules := object.union(rules, {"exceptions": array.concat(rules.exceptions, source_dirs)}) if {
	rules := git.ignore_rules(".", _skipped_patterns)
}

_candidates contains file.name if {
	some file in git.inventory(".", _skipped_patterns, _ignore_rules)
	endswith(file.name, ".py")
	file.target == null
	not regex.match(`^(test_.*|conftest\.py)$`, filepath.base(file.name))
	paths.is_under(file.name, source_dirs)
	not paths.is_under(file.name, exclude_dirs)
	_is_included(file.name)
}

_is_included(_) if _include_globs == []

_is_included(path) if _has_matching_glob(path, _include_globs)

# A glob matches a file or one of its directories. Without a slash, it matches a name at any depth.
_has_matching_glob(path, globs) if {
	some pattern in globs
	some prefix in array.concat([path], filepath.ancestors(path))
	_is_glob_match(pattern, prefix)
}

_is_glob_match(pattern, path) if filepath.within(path, pattern)

_is_glob_match(pattern, path) if glob.match(pattern, ["/"], filepath.base(path))

# The library's /**/ does not match a single slash.
_is_glob_match(pattern, path) if {
	some variant in {pattern, replace(pattern, "**/", "")}
	glob.match(variant, ["/"], path)
}

_is_tooling(path) if _is_tooling_entry(path, scan.tooling.files)

_is_tooling(path) if paths.is_under(path, _tooling_dirs)

_tooling_dirs contains directory if {
	some directory in {ancestor | some path in _candidates; some ancestor in filepath.ancestors(path)}
	_is_tooling_entry(directory, scan.tooling.directories)
}

_has_matching_name(path, patterns) if {
	some pattern in patterns
	glob.match(pattern, ["/"], filepath.base(path))
}

_is_tooling_entry(path, patterns) if {
	_has_matching_name(path, patterns)
	filepath.base(filepath.dir(path)) != "src"
	not paths.is_file(filepath.join(filepath.dir(path), "__init__.py"))
	every directory in source_dirs {
		not filepath.within(directory, path)
	}
}
