package lib.command_test

import data.lib.command

_in_root := {"in_root": true, "root": "/my project"}

test_arguments_are_flattened_and_quoted if {
	actual := command.format(["--gate", ["a b", 2], [], ""]) with input as _in_root
	actual == "evaluate --gate 'a b' 2 ''"
}

test_only_placeholders_keep_bare_angle_brackets if {
	actual := command.format([command.placeholder("name"), "<name>"]) with input as _in_root
	actual == "evaluate <name> '<name>'"
}

test_root_is_appended_outside_the_workspace_root if {
	actual := command.format(["--strict"]) with input as {"in_root": false, "root": "/my project"}
	actual == "evaluate --strict --root '/my project'"
}

test_format_decision if {
	command.format_decision("a.next", []) == "evaluate ask a.next" with input as _in_root
}

test_format_action if {
	actual := command.format_action("a.start", [["--by", command.placeholder("user")], "--force"]) with input as _in_root
	actual == "evaluate do a.start --by <user> --force"
}
