# METADATA
# description: Finds words and links in Markdown files. A file is parsed only if it contains the literal search text.
package workflow.lib.markdown_search

read_markdown(file) := workspace.read_with(file, {"format": "markdown", "encoding": "lossy"})

read_text(file) := workspace.read_with(file, {"format": "text", "encoding": "lossy"}).value

# The matches of `needles` in `haystack`, outside fenced blocks, as {path, line, column, text, needle}. `haystack` is
# the content of `file`, possibly lowercased.
find_substrings(file, haystack, needles) := {match |
	present_needles := [needle | some needle in needles; contains(haystack, needle)]
	present_needles != []
	lines := split(haystack, "\n")
	fenced_lines := _fenced_lines(read_markdown(file))
	some needle in present_needles
	some position in text.matches(_escape_regex(needle), haystack)
	not position.line in fenced_lines
	match := object.union(position, {"path": file, "text": lines[position.line - 1], "needle": needle})
}

# The matches of `words` on lines that contain them as whole words.
find_words(file, words) := {match |
	some match in find_substrings(file, read_text(file), words)
	has_word(match.text, _escape_regex(match.needle))
}

# The matches of `names` on lines that contain them as whole code spans.
find_code_spans(file, names) := {match |
	haystack := read_text(file)
	contains(haystack, "`")
	some match in find_substrings(file, haystack, _code_span_candidates(haystack, names))
	some span in regex.find_n(`\x60\x60.+?\x60\x60|\x60[^\x60]+\x60`, match.text, -1)
	trim_space(trim(span, "`")) == match.needle
}

has_word(line, pattern) if regex.match($`(^|[^\w-]){pattern}($|[^\w-])`, line)

first_match(matches) := min({[match.line, match.column, match] | some match in matches})[2]

# Each link to a workspace file, as {path, line, column, target}. A leading "/" is relative to the root.
find_links(file) := {object.union(document.place(doc, ["links", link.index]), {"target": target}) |
	contains(read_text(file), "]")
	doc := read_markdown(file)
	some link in commonmark.local_links(doc)
	not startswith(doc.value.links[link.index].target, "//")
	target := trim_left(filepath.join(filepath.dir(file), link.path), "/")
}

_code_span_candidates(haystack, names) := [name | some name in names; _has_closing_backtick(haystack, name)]

_has_closing_backtick(haystack, name) if contains(haystack, concat("", [name, "`"]))

_has_closing_backtick(haystack, name) if contains(haystack, concat("", [name, " `"]))

_escape_regex(word) := regex.replace(word, `[\\.+*?()|\[\]{}^$]`, `\$0`)

# The closing fence line is omitted, since it cannot contain a word.
_fenced_lines(doc) := {line |
	some i, fence in doc.value.fences
	opening_line := document.place(doc, ["fences", i]).line
	some line in numbers.range(opening_line, opening_line + fence_line_count(fence))
}

# The number of lines in a fenced block.
fence_line_count(fence) := 0 if fence.text == ""

fence_line_count(fence) := strings.count(trim_suffix(fence.text, "\n"), "\n") + 1 if fence.text != ""
