package ucagent.ask.plugins

import data.ucagent.lib.answers
import data.ucagent.lib.available_plugins
import data.ucagent.lib.selection

answer := answers.build(array.concat(available_plugins.errors, selection.plugin_errors), object.union(_selected, {
	"available": sort(available_plugins.ids),
	"plugins": _sources,
	"ambiguous": sort({id | some id, sources in _sources; count(sources) > 1}),
}))

failed if not answer.ok

_sources[id] := available_plugins.find_sources(id) if some id in available_plugins.ids

_selected["selected"] := [object.filter(selected, ["name", "kind"]) | some selected in selection.plugins] if {
	input.flags.plugin != []
}
