# METADATA
# description: Writes the starter project under the plugin's ID.
package ucagent.do.init

import data.lib.effect
import data.lib.refusal as refusals
import data.library.ucagent.starter
import data.ucagent.lib.answers

refusal := _build_refusal("id-format", $"the name {text.show(input.flags.name)} {violation.message}") if {
	violation := schema.check("ucagent.#ID", input.flags.name, [])[0]
} else := _build_refusal("not-empty", $"the folder is not empty: it holds {entry.path}") if {
	entry := workspace.list(".")[0]
}

effects := [effect.write_text(_substitute_placeholders(path), _substitute_placeholders(content)) |
	some path, content in starter
]

answer := answers.build([], {"written": sort([write.path | some write in effects])})

_build_refusal(code, message) := answers.build([answers.build_error(code, message)], refusals.build(code, message))

_words := regex.split(`[._-]`, input.flags.name)

# The prefixes prevent a name from starting with a digit, or from colliding with a Python or core name.
_substitute_placeholders(template) := strings.replace_n(
	{
		"<ID>": input.flags.name,
		"<PACKAGE>": concat("_", array.concat(["ucagent"], _words)),
		"<CHECKER>": $"Has{concat("", _capitalized_words)}Report",
	},
	template,
)

_capitalized_words := [concat("", [upper(substring(word, 0, 1)), substring(word, 1, -1)]) | some word in _words]
