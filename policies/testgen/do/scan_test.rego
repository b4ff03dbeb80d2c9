package testgen.do.scan_test

import data.testgen.calls_test as call
import data.testgen.fixture_test as fx

_build_sources(names) := {name: "def f():\n    return 1\n" | some name in names}

_scan_entries(flags, files) := call.read_json(call.run_action("scan", flags, files), fx.baseline).files

test_tooling_and_globs if {
	tooling := {"noxfile.py", "benchmark.py", "typing_tests/api.py", "docs/x/conf.py", "lib/setup.py"}
	sources := {"pkg/__init__.py", "pkg/setup.py", "pkg/docs/a.py", "src/bench/a.py"}
	files := _build_sources(tooling | sources)
	answer := call.run_action("scan", {}, files).answer
	answer.excluded == {path: "tooling" | some path in tooling}
	every row in [
		[{}, sources],
		[{"source-dirs": "docs/x"}, {"docs/x/conf.py"}],
		[{"include": "noxfile.py, pkg/*.py"}, {"noxfile.py", "pkg/__init__.py", "pkg/setup.py"}],
		[{"include": "pkg/**/*.py", "exclude": "docs,_*.py"}, {"pkg/setup.py"}],
		[{"exclude": "./pkg/"}, {"src/bench/a.py"}],
	] {
		call.run_action("scan", row[0], files).answer.files == {path: 1 | some path in row[1]}
	}
}

test_dimensions_and_mocks if {
	functions := _scan_entries({}, {"a.py": `import subprocess as sp
from time import sleep
from urllib.parse import quote
def load(path): return sorted(open(path))
def start(): sp.run("x"); sleep(1)
def scale(x): return x * 2
def halve(x: float): return x / 2
def walk(x): return walk(x.parent)
def greet(name, job): job.execute(); return quote("Hi " + f"{name}")
class A:
    @property
    def x(self): return 1
    @x.setter
    def x(self, value): eval(value)
`})["a.py"].functions
	{key: [array.slice(function.dimensions, 2, 6), [mock.type | some mock in function.mocks_needed]] |
		some key, function in functions
	} == {
		"load": [["exception", "performance"], ["file_io"]], "start": [["security"], ["clock", "subprocess"]],
		"scale": [["data_integrity"], []], "halve": [["data_integrity"], []], "walk": [["performance"], []],
		"greet": [[], []], "A.x": [[], []], "A.x.setter": [["security"], []],
	}
}

_two_functions := "def f():\n    return 1\ndef g():\n    return 2\n"

# The workspace after a run of a.py, with the functions f and g, was closed with `status`.
_build_closed_run(status) := {
	"a.py": _two_functions,
	test_path: "import a",
	".test/raw/a_py/run.json": json.marshal({"md5": {test_path: crypto.md5("import a")}}),
	".test/closed/1/generate_process.json": json.marshal({"files": {"a.py": entry}}),
} if {
	scanned := _scan_entries({}, {"a.py": _two_functions})["a.py"]
	test_path := scanned.test_path
	entry := object.union(scanned, {"slug": "a_py", "status": status})
}

test_takes_only_what_changed if {
	closed := _build_closed_run("completed")
	test_path := "test/generated_unit/test_a.py"
	edited := object.union(closed, {"a.py": concat("", ["import os\n", replace(_two_functions, "2", "3")])})
	call.assert_actions("scan", [
		[{}, closed, call.refusal("no-changes")],
		[{}, object.union(closed, _build_sources(["b.py"])), {"files": {"b.py": 1}, "unchanged": ["a.py"]}],
		[{}, edited, {"files": {"a.py": 1}, "unchanged": []}],
		[{"all": true}, closed, {"files": {"a.py": 2}}],
		[{}, _build_closed_run("unmet"), {"files": {"a.py": 2}}],
		[{}, object.remove(closed, [test_path]), {"files": {"a.py": 2}}],
		[{}, object.union(edited, {test_path: "import a  # edited"}), {"files": {"a.py": 2}}],
	])
	entry := call.saved_entry(call.run_action("init", {}, call.run_action("scan", {}, edited).files), "a.py")
	[entry.test_path, object.keys(entry.functions), object.keys(entry.unchanged_functions)] == [test_path, {"g"}, {"f"}]
}
