package core.settings_test

_build_files(name, until) := {
	".evaluate.yaml": $"waive:\n- rule: skills/name\n  path: tidy\n  reason: Old.\n  until: {until}\n",
	"tidy/SKILL.md": $"---\nname: {name}\ndescription: Tidies a table. Use when rows are ragged.\n---\nTrim.\n",
}

test_stale if {
	testing.places("core/settings/stale", _build_files("tidy", "2999-01-01")) == [".evaluate.yaml:2"]
	testing.places("core/settings/stale", _build_files("clean", "2999-01-01")) == []
}

test_expired if {
	testing.report(_build_files("clean", "2020-01-01")) == [
		"core/settings/expired .evaluate.yaml:2",
		"skills/name/directory-mismatch tidy/SKILL.md:2",
	]
	testing.places("core/settings/expired", _build_files("tidy", "2020-01-01")) == [".evaluate.yaml:2"]
	testing.places("core/settings/expired", _build_files("clean", "2999-01-01")) == []
}

_broken_manifest := ".claude-plugin/plugin.json"

_baselined_files(extra_fields) := files if {
	broken := {_broken_manifest: "{"}
	[message] := testing.messages("core/input/unreadable", broken)
	digest := crypto.sha256(concat("\u0000", ["core/input/unreadable", _broken_manifest, message]))
	entry := {
		"path": _broken_manifest, "rule": "core/input/unreadable", "message": message,
		"count": 1, "fingerprint": substring(digest, 0, 24),
	}
	files := object.union(broken, {
		".evaluate.yaml": "baseline: baseline.json",
		"baseline.json": json.marshal({"baseline_version": 1, "findings": [object.union(entry, extra_fields)]}),
	})
}

test_unpinned if {
	testing.report(_baselined_files({})) == ["core/settings/unpinned baseline.json:1"]
	testing.places("core/settings/unpinned", _baselined_files({})) == ["baseline.json:1"]
	testing.places("core/settings/unpinned", _baselined_files({"content_sha256": crypto.sha256("{")})) == []
}
