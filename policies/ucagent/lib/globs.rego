# METADATA
# description: >-
#   Glob matching with setuptools semantics. `*`, `?` and `[...]` match within one path segment, a `**` segment matches
#   across directories, and braces are literal, as in a template's file name.
package ucagent.lib.globs

import data.lib.paths

# Returns the candidates that match any of patterns.
match_paths(candidates, patterns) := {path |
	some pattern in patterns
	expression := _compile_pattern(_anchor_pattern(pattern), "[^/]")
	some path in candidates
	regex.match(expression, concat("", ["/", path]))
}

# Like match_paths, but a leading dot in a segment must be matched literally. Such dots are replaced by NUL, which no
# wildcard matches.
match_visible_paths(candidates, patterns) := {path |
	some pattern in patterns
	expression := _compile_pattern(replace(_anchor_pattern(pattern), "/.", "/\u0000"), `[^/\x00]`)
	some path in candidates
	regex.match(expression, replace(concat("", ["/", path]), "/.", "/\u0000"))
}

# Returns the names that match any of patterns under Python's fnmatch, whose wildcards also match slashes and dots.
match_fnmatch(names, patterns) := {name |
	some pattern in patterns
	tokens := regex.find_n(`(?s)\[!?\]?[^\]]*\]|[^*?\[]+|.`, pattern, -1)
	expression := _join_tokens(tokens, "(?s:.)")
	some name in names
	regex.match(expression, name)
}

_anchor_pattern(pattern) := concat("", ["/", paths.clean(pattern)])

_compile_pattern(pattern, any_character) := _join_tokens(tokens, any_character) if {
	tokens := regex.find_n(`(?s)/\*\*(/\*\*)*(/|$)|\[!?\]?[^\]/]*\]|[^*?\[/]+|.`, pattern, -1)
}

_join_tokens(tokens, any_character) := expression if {
	expression := concat("", array.flatten(["^", [_translate_token(token, any_character) | some token in tokens], "$"]))
	regex.is_valid(expression)
}

_translate_token(token, any_character) := $"{any_character}*" if {
	token == "*"
} else := any_character if {
	token == "?"
} else := $"(/{any_character}+)*/" if {
	endswith(token, "**/")
} else := $"(/{any_character}+)+" if {
	endswith(token, "/**")
} else := regex.replace(regex.replace(token, `[\\^]`, `\$0`), `^\[!(\]?)`, `[^$1/`) if {
	regex.match(`^\[.+\]$`, token)
} else := regex.replace(token, `[\\.+()|\[\]{}^$]`, `\$0`)
