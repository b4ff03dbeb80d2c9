package testgen.do.drop

import data.lib.objects
import data.lib.paths
import data.testgen.lib.commands
import data.testgen.lib.files
import data.testgen.lib.owned_effect
import data.testgen.lib.refusals
import data.testgen.lib.run

refusal := result if {
	result := refusals.no_run
} else := refusals.build("unknown-file", $"{text.show(unknown[0])} is not a source of this run") if {
	unknown := [path | some path in _requested_paths; not _has_source_under(path)]
	unknown != []
} else := refusals.check_writable([run.path])

effects := [owned_effect.write_json(run.path, objects.merge_shallow(run.state, {
	"files": object.remove(run.entries, _selected_sources),
	"dropped": object.union(
		object.get(run.state, "dropped", {}),
		{source: {"dropped_at": input.now} | some source in _selected_sources},
	),
}))]

answer := {
	"dropped": sort(_selected_sources),
	"kept_test_files": [entry.test_path |
		some entry in object.filter(run.entries, _selected_sources)
		files.exists(entry.test_path)
	],
	"command": commands.next,
}

_requested_paths := commands.parse_paths(input.flags.file)

_selected_sources contains source if {
	some source, _ in run.entries
	paths.is_under(source, _requested_paths)
}

_has_source_under(path) if {
	some source in _selected_sources
	paths.is_under(source, [path])
}
