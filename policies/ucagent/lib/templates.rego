# METADATA
# description: Validates the destination of a workflow's templates.
package ucagent.lib.templates

import data.lib.paths
import data.ucagent.lib.settings

# Returns the reason why target is invalid, as a phrase that follows "template_target". Undefined for a valid target.
validate_target(target) := "is not text" if {
	not is_string(target)
} else := "is blank" if {
	trim_space(target) == ""
} else := "is absolute" if {
	startswith(target, "/")
} else := `has a ".." part` if {
	".." in _split_path(target)
} else := "is the workspace itself" if {
	_split_path(target) == []
}

# Returns the first entry of un_write_dirs that target overlaps. root, which may be null, is used to test whether an
# entry with a file extension is a directory.
find_overlap(target, un_write_dirs, root) := [entry |
	some entry in un_write_dirs
	is_string(entry)
	regex.match(`^[^/\s]`, entry)
	not settings.has_placeholder(entry)
	_is_overlapping(_split_path(target), entry, root)
][0]

_split_path(path) := [segment | some segment in split(path, "/"); not segment in {"", "."}]

_is_overlapping(target, entry, _) if {
	_has_wildcard(entry)
	patterns := _split_path(entry)
	end := min({count(patterns), count(target)} | {i | some i, pattern in patterns; pattern == "**"})
	every i, pattern in array.slice(patterns, 0, end) {
		_is_segment_match(pattern, target[i])
	}
}

_is_overlapping(target, entry, _) if {
	not _has_wildcard(entry)
	_has_prefix(target, _split_path(entry))
}

# A single read-only file inside the target is allowed.
_is_overlapping(target, entry, root) if {
	not _has_wildcard(entry)
	_has_prefix(_split_path(entry), target)
	_is_directory(entry, root)
}

_has_wildcard(entry) if regex.match(`[*?\[]`, entry)

_has_prefix(segments, prefix) if array.slice(segments, 0, count(prefix)) == prefix

_is_directory(entry, _) if not regex.match(`.\.[^.]+$`, filepath.base(entry))

_is_directory(entry, root) if {
	root != null
	paths.is_directory(filepath.join(root, entry))
}

# Follows Python's fnmatch, in which an unclosed [ is literal.
_is_segment_match(pattern, segment) if pattern == segment

_is_segment_match(pattern, segment) if {
	escaped := regex.replace(pattern, `[.+^$(){}|\\]`, `\$0`)
	expression := concat("", ["^", strings.replace_n({"*": ".*", "?": ".", "[!": "[^"}, escaped), "$"])
	regex.is_valid(expression)
	regex.match(expression, segment)
}
