package testgen.do.drop_test

import data.testgen.calls_test as call
import data.testgen.fixture_test as fx

test_drops_files_and_directories if {
	files := object.union(
		call.build_run({"a.py": call.running_entry(1), "pkg/b.py": {}, "pkg/c.py": {}, "d.py": {}}),
		{"test/generated_unit/test_a.py": "import a"},
	)
	result := call.run_action("drop", {"file": "a.py,pkg/"}, files)
	result.changed == {fx.process}
	result.answer.kept_test_files == ["test/generated_unit/test_a.py"]
	process := call.read_json(result, fx.process)
	[object.keys(process.files), object.keys(process.dropped)] == [{"d.py"}, {"a.py", "pkg/b.py", "pkg/c.py"}]
	call.ask_decision("next", {}, result.files).next == "claim"
	call.assert_actions("drop", [
		[{"file": "a.py,e.py"}, files, call.refusal("unknown-file")],
		[{"file": "a.py"}, {}, call.refusal("no-process")],
	])
}
