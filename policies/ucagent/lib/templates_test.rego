package ucagent.lib.templates_test

import data.ucagent.lib.templates

test_validate_target if {
	every raw_value in [3, " ", "/a", "a/../b", ".", "./"] {
		templates.validate_target(raw_value)
	}
	every raw_value in ["a", "./a/", "a..b"] {
		not templates.validate_target(raw_value)
	}
}

test_find_overlap if {
	every entry in ["out/gen", "out/", "out/gen/tests", "o*", "**/x", "out/g?n/*.py", "[no]ut/**", "out/[!x]en"] {
		templates.find_overlap("out/gen", ["other", entry], null) == entry
	}
	every entry in ["out/g", "out/gen/conftest.py", "x*/**", "out/*.py", "[!o]ut", "[", "/out", "out/gen/{LATER}", 1, ""] {
		not templates.find_overlap("out/gen", [entry], null)
	}
	templates.find_overlap("a.d", ["a.d"], null) == "a.d"
}
