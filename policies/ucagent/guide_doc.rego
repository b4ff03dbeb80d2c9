package ucagent.guide_doc

import data.lib.finding
import data.ucagent.lib.copy_policies
import data.ucagent.lib.project_plan
import data.ucagent.lib.settings
import data.ucagent.lib.yaml_fences

# METADATA
# title: A copy policy has exactly its fields
# description: >-
#   After merging, a policy is not a mapping, has a missing or unknown field, or has a non-list value for a list. The
#   core's defaults complete a partial `core_copy_policy`, but not a `plugin_copy_policy`. An absent or null policy
#   retains everything.
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: Set default_action and the lists retain and ignore, and override in the core policy. A list may be [].
findings["policy-fields"] contains violation.finding if {
	some violation in copy_policies.violations.fields
	not _is_possibly_included(violation)
}

# METADATA
# title: The default action is retain or ignore
# description: "`default_action` has another value. `override` is not allowed, because it needs a list of documents."
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: Use retain or ignore.
findings["policy-action"] contains violation.finding if some violation in copy_policies.violations.action

# METADATA
# title: A listed document is a canonical path
# description: A path has surrounding whitespace, a backslash, a leading `/`, or an empty, `.` or `..` segment.
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: Write the path relative to the Guide_Doc directory, as in dut_fixture.md.
findings["policy-path"] contains violation.finding if some violation in copy_policies.violations.path

# METADATA
# title: A policy lists a document once
# description: A path occurs twice in one policy, in one list or in two.
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: Keep it in one list only.
findings["policy-overlap"] contains finding.at(settings.final, pointer, message) if {
	some [name, path], occurrences in copy_policies.occurrences
	[_, first] := min(occurrences)
	some [_, pointer] in occurrences
	pointer != first
	message := $"{text.show(path)} is already under {first[2]} in {name}"
}

# METADATA
# title: The core policy lists core documents
# description: An item of `core_copy_policy` is not a document in the core's Guide_Doc.
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: Name a core document. List a plugin's documents in plugin_copy_policy.
findings["core-unknown"] contains _build_unknown_name_finding(pointer, reason, project_plan.core_names) if {
	reason := "is no document of the core"
	some pointer in project_plan.unknown_in_core
}

# METADATA
# title: The plugin policy lists supplied documents
# description: Neither the active sources nor another project in the workspace supply an item of `plugin_copy_policy`.
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: Use the document's path relative to a directory in guide_doc_paths, or its base name if a file is declared.
findings["plugin-unknown"] contains _build_unknown_name_finding(pointer, reason, project_plan.supplied) if {
	reason := "is supplied by no plugin"
	some pointer in project_plan.unknown_in_plugin
}

# METADATA
# title: An overridden document has a replacement
# description: No active source supplies a path under `override`, or the plugin policy ignores it.
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: Supply and retain a document of that name, or remove it from override.
findings["override-missing"] contains _build_item_finding(pointer, message) if {
	some pointer in project_plan.missing_overrides

	# regal ignore:non-loop-expression
	message := "is overridden, but no plugin document replaces it"
}

# METADATA
# title: An ignored core document is not supplied
# description: A path under the core policy's `ignore` is supplied by a plugin, and retained.
# custom:
#   strength: MUST
#   source: ucagent-core
#   fix: Move it to override, or ignore it in plugin_copy_policy too.
findings["ignored-core-provided"] contains _build_item_finding(pointer, "is ignored, but a plugin supplies it") if {
	some pointer in project_plan.ignored_but_provided
}

# METADATA
# title: A document with a core name overrides it
# description: >-
#   A supplied, retained document has the name of a core document that is not under `override`. UCAgent refuses that
#   unless the two are identical, which only `ucagent.copy-plan --core` can check.
# custom:
#   strength: SHOULD
#   source: ucagent-plugin-guide
#   fix: Rename the document, or list it under override in core_copy_policy.
findings["core-shadow"] contains finding.in_file(path, message) if {
	some name in project_plan.shadows
	path := project_plan.sources[name][0]
	message := $"{text.show(name)} is also a document of the core, and is not under override"
}

# METADATA
# title: Sources supply identical content for a document
# description: Two active sources supply the same path with different content.
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: Rename one of the documents, or make them identical.
findings["source-conflict"] contains finding.in_file(path, message) if {
	some name, source_paths in project_plan.sources
	count(source_paths) > 1
	digests := workspace.digests(source_paths, "sha256")
	some path in source_paths
	digests[path] != digests[source_paths[0]]
	message := $"{text.show(name)} is already supplied, with other content, by {source_paths[0]}"
}

# METADATA
# title: Supplied documents are enabled
# description: A plugin supplies documents, and `guide_doc.enable` is false.
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: Set guide_doc.enable to true, or supply no documents.
findings.disabled contains finding.at(settings.final, ["guide_doc", "enable"], message) if {
	project_plan.is_disabled
	count(project_plan.supplied) > 0
	message := "guide_doc.enable is false, but a plugin supplies documents"
}

# METADATA
# title: A YAML example in a document parses
# description: A `yaml` or `yml` fenced block in a supplied Markdown document does not parse.
# custom:
#   strength: SHOULD
#   source: ucagent-plugin-guide
#   fix: Correct the block, or change its language tag.
findings["fenced-yaml"] contains result if {
	some name, source_paths in project_plan.sources
	regex.match(`(?i)\.(md|markdown)$`, name)
	some path in source_paths
	some result in yaml_fences.check_blocks(path)
}

_build_item_finding(pointer, reason) := finding.at(settings.final, pointer, message) if {
	message := $"{text.show(copy_policies.items[pointer])} {reason}"
}

_build_unknown_name_finding(pointer, reason, valid_names) := finding.with_fix(result, finding.rename_to(nearest)) if {
	result := _build_item_finding(pointer, reason)
	nearest := text.nearest(copy_policies.items[pointer], sort(valid_names))
}

# An include that is not in the workspace may contain the rest of the policy.
_is_possibly_included(violation) if {
	violation.kind == "missing"
	settings.events["include-not-found"]
}
