package ucagent.release_test

import data.ucagent.lib.fixture_test as fixture

_collect_line_numbers(rule, makefile) := [to_number(trim_prefix(location, "Makefile:")) |
	some location in testing.places(
		$"ucagent/release/{rule}",
		fixture.build_plugin("", {"Makefile": concat("\n", makefile)}),
	)
]

test_tests_missing if {
	files := object.remove(fixture.build_plugin("", {"tests/conftest.py": ""}), ["tests/test_demo.py"])
	testing.places("ucagent/release/tests-missing", files) == ["ucagent-plugin.toml:1"]
	testing.places("ucagent/release/tests-missing", object.union(files, {"tests/unit/test_a.py": ""})) == []
}

test_clean_git if {
	_collect_line_numbers("clean-git", [
		"all distclean:: build # why\r",
		"\t-@git -C . clean -fdX",
		"",
		"# a comment does not end a recipe",
		"ifdef ALL",
		"\techo 'a; b' && \\",
		"  git ls-files -o | xargs rm",
		"endif",
		"\trm -f $$(git status -s)",
		"clean-all: ; $(GIT) clean -f",
	]) == [2, 7, 9, 10]
}

test_git_that_is_not_run_or_not_for_cleaning if {
	_collect_line_numbers("clean-git", [
		".PHONY: clean",
		"clean_files := a",
		"\tgit status",
		"clean:",
		"\t@# git clean",
		"\t$(Q)echo \"never; git clean \\",
		"\t  or git status\"",
		"\trm -rf build # not git clean",
		"\tgit log",
		"check: clean",
		"\tgit status",
	]) == []
}

test_clean_scope if {
	_collect_line_numbers("clean-scope", [
		"export OUT ?= output",
		"clean:",
		"\trm -rf \"$(OUT)\"/cache",
		"\t@$(RM) -r build \\",
		"\t  ../build",
		"\tcd a && /bin/rm /tmp/a /tmp/b",
		"\tfind . -exec rm -r ${OUT} +",
	]) == [3, 5, 6, 7]
}

test_removals_inside_the_project if {
	_collect_line_numbers("clean-scope", [
		"RM ?= rm -f",
		"OUT ?= output",
		"OUTPUT := output",
		"clean:",
		"\t$(RM) $(OUTPUT) $(CURDIR)/build a..b $${OUT} > /dev/null 2>&1; ls /tmp",
		"\tdocker run --rm -v /a:/a image",
		"\techo rm /",
		"install:",
		"\trm /usr/bin/a",
	]) == []
}
