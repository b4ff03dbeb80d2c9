package ucagent.lib.globs_test

import data.ucagent.lib.globs

_paths := {"a.md", ".b.md", "d/c.md", "d/.e/f.md", "d/g/{{X}}+.txt", "["}

test_wildcards_match_within_one_segment if {
	globs.match_paths(_paths, ["*.md"]) == {"a.md", ".b.md"}
	globs.match_paths(_paths, ["./?.md", "d?c.md", "d[!x]c.md", "**.txt"]) == {"a.md"}
	globs.match_paths(_paths, ["[a-c].md", "d/[!a].md"]) == {"a.md", "d/c.md"}
}

test_double_star_matches_across_directories if {
	globs.match_paths(_paths, ["d/**/*.md"]) == {"d/c.md", "d/.e/f.md"}
	globs.match_paths(_paths, ["d/g/**", "a.md/**"]) == {"d/g/{{X}}+.txt"}
	globs.match_paths(_paths, ["**/**"]) == _paths
}

test_other_characters_are_literal if {
	globs.match_paths(_paths, ["d/g/{{X}}+.txt", "[", "{a,b}.md", "[z-a].md", "[^x].md"]) == {"d/g/{{X}}+.txt", "["}
}

test_leading_dot_must_be_matched_literally if {
	globs.match_visible_paths(_paths, ["**/*.md"]) == {"a.md", "d/c.md"}
	globs.match_visible_paths(_paths, ["**/.*"]) == {".b.md"}
	globs.match_visible_paths(_paths, ["d/.e/*", "?b.md", "*.b.md"]) == {"d/.e/f.md"}
}
