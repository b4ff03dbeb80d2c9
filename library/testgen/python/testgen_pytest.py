"""Runs pytest with the command line's arguments, then writes coverage.py's report of the tests that passed.

Standard input has the request, as JSON. The exit code is pytest's.
"""

from __future__ import annotations

import json
import os
import re
import sys
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest
from testgen_settings import Settings, prepare_pytest

if TYPE_CHECKING:
    from coverage import Coverage


class Request(Settings):
    """`coverage_report` is the output path, or None to measure nothing."""

    coverage_report: str | None


class OutcomeRecorder:
    """A pytest plugin that records each test's phase outcomes and duration, by node id. An xfail is "skipped"."""

    def __init__(self) -> None:
        self.outcomes: dict[str, set[str]] = defaultdict(set)
        self.seconds: dict[str, float] = defaultdict(float)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self.outcomes[report.nodeid].add(report.outcome)
        self.seconds[report.nodeid] += report.duration


def format_context_pattern(node_ids: Iterable[str]) -> str:
    """Return a regular expression for the contexts that pytest-cov assigns to `node_ids`."""
    return rf"(?:{'|'.join(map(re.escape, node_ids))})\|(?:setup|run|teardown)$"


def build_report(measurement: Coverage, pattern: str, path: Path, files: list[str] | None = None) -> Any:
    """Return coverage.py's JSON report of the contexts that match `pattern`. `path` is overwritten."""
    measurement.json_report(files, outfile=str(path), contexts=[f"^{pattern}"], ignore_errors=True)
    return json.loads(path.read_bytes())


def write_reports(output_path: Path, temporary_directory: Path, recorder: OutcomeRecorder) -> None:
    """Write the coverage report, and the passed tests for mutation testing.

    A file's `failed_tests` has what each failed test would add, since a test that exposes a source bug counts.
    """
    import coverage

    measurement = coverage.Coverage()
    measurement.load()
    if not measurement.get_data().measured_files():
        return
    passed = [node_id for node_id, outcomes in recorder.outcomes.items() if outcomes == {"passed"}]
    failed = [node_id for node_id, outcomes in recorder.outcomes.items() if "failed" in outcomes]
    scratch_path = temporary_directory / "coverage.json"
    report = build_report(measurement, f"(?!{format_context_pattern(recorder.outcomes.keys() - passed)})", scratch_path)
    incomplete = [name for name, file in report["files"].items() if file["missing_lines"] or file["missing_branches"]]
    for node_id in failed if incomplete else []:
        test_report = build_report(measurement, format_context_pattern([node_id]), scratch_path, incomplete)
        *classes, function_name = node_id.partition("[")[0].split("::")[1:] or [""]
        for name, executed in test_report["files"].items():
            file = report["files"][name]
            lines = [line for line in file["missing_lines"] if line in executed["executed_lines"]]
            branches = [branch for branch in file["missing_branches"] if branch in executed["executed_branches"]]
            if lines or branches:
                test = {"classes": classes, "name": function_name, "lines": lines, "branches": branches}
                file.setdefault("failed_tests", []).append(test)
    output_path.write_text(json.dumps(report))
    tests = {"passed": {node_id: recorder.seconds[node_id] for node_id in passed}, "failed": failed}
    (temporary_directory / "tests.json").write_text(json.dumps(tests))


def main() -> int:
    request: Request = json.load(sys.stdin.buffer)
    working_directory = Path.cwd()
    recorder = OutcomeRecorder()
    exit_code = pytest.main([*prepare_pytest(request), *sys.argv[1:]], plugins=[recorder])
    os.chdir(working_directory)
    if request["coverage_report"] and exit_code in {pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED}:
        write_reports(Path(request["coverage_report"]), Path(request["temporary_directory"]), recorder)
    return exit_code


if __name__ == "__main__":
    sys.exit(main())
