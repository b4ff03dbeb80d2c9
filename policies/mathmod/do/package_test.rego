package mathmod.do.package_test

import data.mathmod.fixture_test
import data.mathmod.runs_fixture_test as fixture

run_package(flags, files) := testing.do("mathmod.package", flags, files)

test_only_submitted_files_are_packed if {
	files := fixture_test.set_value(fixture.accepted, ".mathmod/result_contract.yaml", "/artifacts/0/role", "intermediate")
	done := run_package({}, object.union(files, {"submission/AI工具使用详情.pdf": "x", "src/__pycache__/a.pyc": ""}))
	done.answer == {
		"path": "submission/support.zip",
		"sha256": crypto.sha256(done.files["submission/support.zip"]),
		"members": [
			"results/crossings.csv", "run_manifest.json", "src/crossings.sh", "src/forecast.sh", "src/lines/fit.py",
			"src/solver.py", "submission/AI工具使用详情.pdf", "submission/ai_usage.txt",
		],
	}
	testing.alone("mathmod/s9/support-incomplete", done.files) == []
	run_package({}, done.files).changed == {".mathmod/events.jsonl"}
}

test_missing_files_are_refused if {
	every path in [
		".mathmod/result_contract.yaml", fixture.manifest_path, "results/forecast.csv",
		"submission/ai_usage.txt",
	] {
		run_package({}, object.remove(fixture.accepted, [path])).answer.error == "PACKAGE_INCOMPLETE"
	}
}

test_zip_does_not_replace_other_files if {
	run_package({"support-zip": "out/a.zip"}, fixture.accepted).changed == {"out/a.zip", ".mathmod/events.jsonl"}
	every path in ["src/a.zip", "input/a.zip", ".mathmod/a.zip", "results", "project.yaml", "project.yaml/a.zip"] {
		run_package({"support-zip": path}, fixture.accepted).answer.error == "NOT_WRITABLE"
	}
}

test_foreign_zip_requires_overwrite if {
	files := object.union(fixture.accepted, {"out/a.zip": "by hand"})
	run_package({"support-zip": "out/a.zip"}, files).answer.error == "WOULD_OVERWRITE"
	done := run_package({"support-zip": "out/a.zip", "overwrite": "true"}, files)
	"out/a.zip" in done.changed
	"by hand" in done.files
}

test_own_zip_is_replaced_unless_edited if {
	files := run_package({"support-zip": "out/a.zip"}, fixture.accepted).files
	"out/a.zip" in run_package({"support-zip": "out/a.zip"}, object.union(files, {"src/new.py": "1"})).changed
	run_package({"support-zip": "out/a.zip"}, object.union(files, {"out/a.zip": "x"})).answer.error == "WOULD_OVERWRITE"
}

test_zip_predating_write_record_is_replaced if {
	log := `{"at":"2030-05-01T08:00:00Z","event":"package","path":"out/a.zip"}`
	files := object.union(fixture.accepted, {"out/a.zip": "earlier", ".mathmod/events.jsonl": $"{log}\n"})
	done := run_package({"support-zip": "out/a.zip"}, files)
	"out/a.zip" in done.changed
	"earlier" in done.files
}
