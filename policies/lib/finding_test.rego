package lib.finding_test

import data.lib.finding

_doc := document.parse("name: a b\nkeywords:\n  - x\n", {"format": "yaml", "path": "a.yaml"})

test_at_uses_the_position_of_the_pointer if {
	finding.at(_doc, ["keywords", 0], "bad") == {"path": "a.yaml", "line": 3, "column": 5, "message": "bad"}
}

test_at_place_copies_only_the_location if {
	location := {"path": "a", "line": 2, "column": 3, "message": "old", "kind": "syntax"}
	finding.at_place(location, "new") == {"path": "a", "line": 2, "column": 3, "message": "new"}
}

test_in_file_has_no_position if finding.in_file("a", "bad") == {"path": "a", "message": "bad"}

test_with_fix_adds_the_fix if finding.with_fix({"path": "a"}, "Fix it.") == {"path": "a", "fix": "Fix it."}

test_rename_to_is_empty_without_a_suggestion if {
	finding.rename_to("name") == `Rename it to "name".`
	finding.rename_to("") == ""
}

test_of_violation_keeps_the_message_and_fix if {
	result := finding.of_violation(_doc, {"pointer": ["keywords"], "message": "bad", "fix": "Fix it."})
	result == {"path": "a.yaml", "line": 2, "column": 1, "message": "bad", "fix": "Fix it."}
}

test_of_shape_reports_each_violation if {
	results := {[result.line, result.message] | some result in finding.of_shape(_doc, "skills.#Plugin")}
	results == {[1, `name must be text with no white space, not "a b"`]}
	finding.of_shape(document.parse("name: a", {"format": "yaml"}), "skills.#Plugin") == set()
}

test_filter_errors_keeps_the_order if {
	findings := [{"level": "error", "rule": "b"}, {"level": "warning", "rule": "c"}, {"level": "error", "rule": "a"}]
	finding.filter_errors(findings) == [findings[0], findings[2]]
	finding.filter_errors([]) == []
}

test_format_defaults_to_line_1 if {
	finding.format({"path": "a", "line": 2, "column": 3, "message": "bad"}) == "a:2: bad"
	finding.format(finding.in_file("a", "bad")) == "a:1: bad"
}
