package testgen.dispatch

import data.lib.finding
import data.library.testgen.protocol
import data.testgen.lib.batches
import data.testgen.lib.run
import data.testgen.lib.run_finding
import data.testgen.lib.schedule

# METADATA
# title: A sub-agent receives its own paths
# description: >-
#   A field of `paths` in a batch or an envelope differs from the source's own. Sub-agents could overwrite each
#   other's files.
# custom:
#   strength: MUST
#   source: testgen-skill
#   fix: Pass on the paths that claim returns, unchanged.
findings["paths-altered"] contains finding.at(doc, array.concat(pointer, ["paths", key]), message) if {
	some [doc, pointer, task] in _tasks
	run.entries[task.source_path]
	some key, expected in run.artifact_paths(task.source_path)
	task.paths[key] != expected
	message := $"the {key} of {task.source_path} is {text.show(task.paths[key])}, not {text.show(expected)}"
}

# METADATA
# title: An envelope covers one source
# description: Its `scope_sources` is not exactly its `source_path`.
# custom:
#   strength: MUST
#   source: testgen-skill
#   fix: Write it again with evaluate do testgen.prepare-shard.
findings["envelope-scope"] contains finding.at(doc, ["scope_sources"], message) if {
	message := "the scope is not the envelope's one source"
	some doc in _envelopes
	is_object(doc.value)
	doc.value.scope_sources != [object.get(doc.value, "source_path", null)]
}

# METADATA
# title: A blind envelope contains no source code
# description: In a managed run, `blind_mode` is true and a snippet's mode is `sighted`.
# custom:
#   strength: MUST
#   source: testgen-skill
#   fix: Write it again with evaluate do testgen.prepare-shard.
findings["blind-leak"] contains finding.at(doc, ["source_snippets", key], $"the source of {key} is shown") if {
	run.is_managed
	some doc in _envelopes
	doc.value.blind_mode == true
	some key, snippet in doc.value.source_snippets
	snippet.mode == "sighted"
}

# METADATA
# title: Nothing is dispatched while the circuit breaker is open
# description: A batch with `circuit_break` lists a file that is now settled under that claim.
# custom:
#   strength: MUST
#   source: testgen-skill
#   fix: Have the user fix the cause and reset the breaker, and requeue the file.
findings["after-break"] contains finding.at(doc, ["files", i], message) if {
	some doc in batches.documents
	doc.value.circuit_break == true
	some i, task in doc.value.files
	task.source_path in run.settled_sources
	batches.is_latest_claim(doc, task.source_path)
	message := $"{task.source_path} was dispatched with the breaker open"
}

# METADATA
# title: Nothing is claimed during a cooldown
# description: A batch was claimed less than 30 seconds after a file's rate limit or timeout.
# custom:
#   strength: MUST
#   source: testgen-skill
#   fix: Wait for wait_seconds before the next claim.
findings["in-cooldown"] contains finding.at(doc, ["claimed_at"], message) if {
	some source, failed_at in schedule.throttled_at
	some doc in batches.documents
	doc.value.files[0]
	elapsed := batches.claim_time(doc) - failed_at
	elapsed > 0
	elapsed < protocol.cooldown_seconds * schedule.second
	message := $"the batch was claimed within {protocol.cooldown_seconds} seconds of the failure of {source}"
}

# METADATA
# title: Every claim has a batch file
# description: In a managed run, fewer batches list a file than its `claim_round`.
# custom:
#   strength: MUST
#   source: testgen-skill
#   fix: Restore the batches. Claim only with evaluate do testgen.claim.
findings["claim-unrecorded"] contains run_finding.at_entry(source, "claim_round", message) if {
	run.is_managed
	every doc in batches.documents {
		doc.id
	}
	some source, entry in run.entries
	batch_count := count(object.get(_batches_by_source, source, []))
	batch_count < entry.claim_round
	message := $"was claimed {entry.claim_round} times, but {batch_count} batches list it"
}

_envelopes := batches.read_json_files([run.shards_path("task_envelopes")])

_tasks := array.concat(
	[[doc, [], doc.value] | some doc in _envelopes],
	[[doc, ["files", i], task] | some doc in batches.documents; some i, task in doc.value.files],
)

_batches_by_source := grouping.by_key([[task.source_path, doc.path] |
	some doc in batches.documents
	some task in doc.value.files
])
