package testgen.boundary_test

import data.testgen.fixture_test as fx

_crlf := replace(fx.source_code, "\n", "\r\n")

_linked := fx.put($"{fx.snapshot}/files/latest", "link:NOTES")

test_baseline_modified if fx.assert_findings("boundary/baseline-modified", [
	[fx.put($"{fx.baseline}/version", "2"), [fx.baseline]],
	[fx.put(fx.baseline, replace(fx.build_files([])[fx.baseline], "\n", "\r\n")), []],
	[[fx.legacy, fx.put($"{fx.baseline}/version", "2")], []],
])

test_source_drift if fx.assert_findings("boundary/source-drift", [
	[fx.put("tax.py", $"{fx.source_code}\n"), ["tax.py"]],
	[fx.remove("tax.py"), ["tax.py"]],
	[fx.put("tax.py", $"\ufeff{fx.source_code}"), ["tax.py"]],
	[fx.put("tax.py", _crlf), []],
	[fx.put("tax.py", replace(fx.source_code, "\n", "\r")), []],
	[[fx.put("tax.py", _crlf), fx.put($"{fx.entry}/file_md5", crypto.md5(_crlf))], []],
	[[fx.put("tax.py", $"\ufeff{_crlf}"), fx.put($"{fx.entry}/file_md5", crypto.md5($"\ufeff{fx.source_code}"))], []],
])

test_outside_modified if fx.assert_findings("boundary/outside-modified", [
	[fx.put("NOTES", "May"), ["NOTES"]],
	[fx.put("tax.py", _crlf), []],
	[[_linked, fx.add_symlink("latest", "NOTES")], []],
	[[_linked, fx.add_symlink("latest", "tax.py")], ["latest"]],
	[[_linked, fx.put("latest", "link:NOTES")], ["latest"]],
	[[fx.put("test/copy", fx.source_code), fx.add_symlink("tax.py", "test/copy")], ["tax.py"]],
])

test_outside_created if fx.assert_findings("boundary/outside-created", [
	[[fx.put("tests/a.py", "a"), fx.put("src/test/a.py", "a")], ["tests/a.py", "src/test/a.py"]],
	[fx.add_symlink("latest", "test"), ["latest"]],
	[fx.put(".claude/settings.json", "{}"), [".claude/settings.json"]],
	[[fx.put(path, "a") | some path in ["test/a", ".test/a", "a/venv/b", "a/__pycache__/b", "a/.coverage.1"]], []],
	[fx.put(".claude/settings.local.json", "{}"), []],
	[[fx.put("htmlcov/.gitignore", "*"), fx.put("htmlcov/index.html", "a")], []],
	[[fx.legacy, fx.put("a.py", "a")], []],
])

test_outside_removed if fx.assert_findings("boundary/outside-removed", [
	[fx.remove("NOTES"), ["NOTES"]],
	[_linked, ["latest"]],
	[[_linked, fx.add_symlink("latest", "NOTES"), fx.remove("NOTES")], ["NOTES"]],
	[fx.put($"{fx.snapshot}/files/.DS_Store", crypto.md5("")), []],
])

test_snapshot_missing if {
	fx.assert_findings("boundary/snapshot-missing", [
		[fx.remove(fx.snapshot), [fx.snapshot]],
		[fx.put($"{fx.snapshot}/files", []), [fx.snapshot]],
		[fx.legacy, []],
	])
	fx.fired_rules(fx.put(fx.snapshot, "{")) == {"core/input/unreadable"}
}

test_unchecked if {
	fx.assert_findings("boundary/unchecked", [[fx.legacy, [fx.process]]])
	fx.fired_rules(fx.legacy) == {"boundary/unchecked", "evidence/unverified"}
}

test_path_outside if {
	root := $"{fx.process}/shards_root"
	fx.assert_findings("boundary/path-outside", [
		[fx.put(root, ".tests"), [root]],
		[fx.put(root, "test"), [root]],
		[fx.put(root, ".test/.."), [root]],
		[fx.put(root, "./.test/"), []],
		[fx.put(root, "test/shards"), []],
		[fx.put($"{fx.entry}/test_path", "test_tax.py"), [$"{fx.entry}/test_path"]],
	])
}

test_link_escape if fx.assert_findings("boundary/link-escape", [
	[fx.add_symlink("test/generated_unit/a", "../../tax.py"), ["test/generated_unit/a"]],
	[fx.add_symlink(".test/a", "../absent"), [".test/a"]],
	[fx.add_symlink(".test/a", "../.."), [".test/a"]],
	[[fx.add_symlink(".test/a", "../test/b"), fx.add_symlink("test/b", "../NOTES")], [".test/a"]],
	[fx.add_symlink(".test/a", $"../{fx.suite_path}"), []],
])

test_placeholder if fx.assert_findings("boundary/placeholder", [
	[[fx.put(".test/a", ""), fx.put(".test/b", " {}\r\n"), fx.put(".test/c", "[]")], [".test/a", ".test/b", ".test/c"]],
	[fx.put("test/generated_unit/a.py", "\ufeffpass\n"), ["test/generated_unit/a.py"]],
	[[fx.put(path, "") | some path in [fx.bugs, ".test/heartbeats/a.txt", ".test/.gitkeep", ".test/__init__.py"]], []],
	[[fx.put("test/a.py", ""), fx.put(".test/a", "passed")], []],
])

test_tool_litter if fx.assert_findings("boundary/tool-litter", [
	[[fx.put(".coverage", "a"), fx.put(".pytest_cache/a", "a")], [".coverage", ".pytest_cache"]],
	[fx.put(".test/.coverage", "a"), []],
])
