package core.settings

# METADATA
# title: Every waiver and baseline entry matches a finding
# description: >-
#   The finding that it suppressed no longer occurs, so it could only hide a regression. It is reported only by a run
#   that evaluated every rule and path that it names.
# custom:
#   strength: MAY
#   source: evaluate
#   fix: Remove it. To prune a baseline, run evaluate --write-baseline when the check passes.
findings.stale contains object.union(suppression, {"message": message}) if {
	some suppression in input.excuses
	not suppression.expired
	suppression.kind != "unpinned"
	message := $"the {_kind_labels[suppression.kind]} for {suppression.rule} in {suppression.of} matches no finding"
}

# METADATA
# title: No waiver has expired
# description: A waiver applies until the end of its `until` date, in UTC. After that its findings are reported again.
# custom:
#   strength: MAY
#   source: evaluate
#   fix: Fix the findings that it waived and remove it, or set a later date.
findings.expired contains object.union(suppression, {"message": message}) if {
	some suppression in input.excuses
	suppression.expired
	message := $"the waiver for {suppression.rule} in {suppression.of} ended on {suppression.until}"
}

# METADATA
# title: A baselined parse error records the content that it applies to
# description: >-
#   No rule can read a file that does not parse. A baseline entry for it that has no
#   content_sha256 therefore hides everything that is later added to the file.
# custom:
#   strength: SHOULD
#   source: evaluate
#   fix: Run evaluate --write-baseline again, which records the file's digest.
findings.unpinned contains object.union(suppression, {"message": message}) if {
	some suppression in input.excuses
	suppression.kind == "unpinned"
	message := $"the baseline's entry for {suppression.rule} hides any change to {suppression.of}, which does not parse"
}

_kind_labels := {"waiver": "waiver", "baseline": "baseline's entry"}
