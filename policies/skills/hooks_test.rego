package skills.hooks_test

import data.skills.lib.fixture_test as fixture

_build_hooks_workspace(content) := fixture.add_plugin_manifest({
	"p/hooks/hooks.json": json.marshal(content),
	"p/run.sh": "",
})

_build_handlers_workspace(handlers) := _build_hooks_workspace({"hooks": {"Stop": [{"matcher": "", "hooks": handlers}]}})

_build_commands_workspace(commands) := _build_handlers_workspace(handlers) if {
	handlers := [{"type": "command", "command": command} | some command in commands]
}

test_shape if {
	rule := "skills/hooks/shape"
	testing.messages(rule, _build_hooks_workspace({"Stop": []})) == [`the event Stop is not under "hooks"`]
	testing.messages(rule, _build_hooks_workspace({})) == ["hooks is missing"]
	testing.messages(rule, _build_hooks_workspace([])) == ["the document must be a mapping, not an empty list"]
	testing.messages(rule, {".claude/settings.json": `{"hooks": [1]}`}) == ["hooks must be a mapping, not a list"]
	testing.messages(rule, _build_hooks_workspace({"hooks": {"Setup": {}, "Stop": [{"type": "command"}]}})) == [
		"hooks.Setup must be a list, not a mapping",
		"hooks.Stop[0].hooks is missing",
	]
}

test_each_handler_has_the_fields_of_its_type if {
	handlers := [{}, {"type": "command"}, {"type": "http", "url": 1}, {"type": "agent"}, {"type": "mcp_tool", "tool": "t"}]
	testing.messages("skills/hooks/shape", _build_handlers_workspace(handlers)) == [
		"hooks.Stop[0].hooks[0].type is missing",
		"hooks.Stop[0].hooks[1].command is missing",
		"hooks.Stop[0].hooks[2].url must be text that is not blank, not 1",
		"hooks.Stop[0].hooks[3].prompt is missing",
		"hooks.Stop[0].hooks[4].server is missing",
	]
	valid_handlers := [{"type": "prompt", "prompt": "p", "timeout": 5}, {"type": "http", "url": "u"}, {"type": "newer"}]
	testing.places("skills/hooks/shape", _build_handlers_workspace(valid_handlers)) == []
}

test_unknown_name if {
	files := _build_hooks_workspace({"hooks": {"stop": [{"hooks": [{"type": "shell"}]}]}})
	testing.messages("skills/hooks/unknown-name", files) == [`unknown event "stop"`, `unknown handler type "shell"`]
	testing.places("skills/hooks/unknown-name", _build_commands_workspace(["date"])) == []
}

test_missing_script if {
	rule := "skills/hooks/missing-script"
	files := _build_commands_workspace([`"${CLAUDE_PLUGIN_ROOT}/run.sh"; node ${CLAUDE_PLUGIN_ROOT}/a.mjs;`])
	testing.messages(rule, files) == [`the script "a.mjs" is not in the plugin`]
	unchecked_commands := ["${CLAUDE_PLUGIN_ROOT}/bin/tool", "${CLAUDE_PLUGIN_ROOT}/$X.sh", "./a.sh"]
	testing.places(rule, _build_commands_workspace(unchecked_commands)) == []
}
