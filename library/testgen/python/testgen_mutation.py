"""Measures how many mutants of a source the passed tests detect.

It runs after testgen_pytest, whose coverage data says which tests execute each line. Standard input has the request,
as JSON, and the command line has pytest's targets.
"""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import FunctionType

import coverage
import pytest
from testgen_mutants import Mutant, Source, format_diff
from testgen_settings import Settings, prepare_pytest
from testgen_trial import Result, find_live_functions, guard_writes, install_code, is_same_file, run_forked, run_tests


class Request(Settings):
    """`name` is the workspace path of `source`, and `line_ranges` are those of its required functions."""

    source: str
    name: str
    line_ranges: list[list[int]]
    output: str
    max_mutants: int
    timeout_factor: float
    cpu_seconds: float
    wall_seconds: float
    control_seconds: float


class SessionRunner:
    """A pytest plugin that passes the session to `callback` after collection, instead of running the tests."""

    def __init__(self, callback: Callable[[pytest.Session], object]) -> None:
        self.callback = callback

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        self.callback(session)
        return True


class Target:
    """The mutants of one source, and their results."""

    def __init__(self, request: Request, pytest_args: list[str]) -> None:
        self.request = request
        self.pytest_args = pytest_args
        self.source = Source(request["source"])
        tests = json.loads(Path(request["temporary_directory"], "tests.json").read_bytes())
        self.seconds_by_test: dict[str, float] = tests["passed"]
        self.contexts_by_line = read_contexts(self.source.path)
        # A line that only a failed test executes has mutants too, or failures would be a way to avoid them.
        counted_tests = {"", *tests["passed"], *tests["failed"]}
        lines = {
            line
            for line, contexts in self.contexts_by_line.items()
            if any(context.rpartition("|")[0] in counted_tests for context in contexts)
        }
        self.mutants = self.source.sample_mutants(lines, request["line_ranges"], request["max_mutants"])
        self.results: dict[Mutant, Result] = {}
        self.controls: dict[tuple[bool, frozenset[str]], Result] = {}
        self.live_functions: list[FunctionType] = []
        self.error: str | None = None

    def get_contexts(self, mutant: Mutant) -> set[str]:
        return {context for line in mutant.lines for context in self.contexts_by_line.get(line, [])}

    def select_tests(self, mutant: Mutant) -> frozenset[str]:
        """Return the passed tests that can detect `mutant`. The results of an import or a fixture may be shared."""
        contexts = self.get_contexts(mutant)
        if any(not context.endswith("|run") for context in contexts):
            return frozenset(self.seconds_by_test)
        return frozenset(self.seconds_by_test.keys() & {context.rpartition("|")[0] for context in contexts})

    def run_import_mutants(self) -> None:
        """Run the mutants of code that runs during import, each with its own collection."""
        for mutant in self.mutants:
            if "" in self.get_contexts(mutant):
                self.run_mutant(mutant, None)

    def run_other_mutants(self, session: pytest.Session) -> None:
        self.live_functions = find_live_functions(self.source.path)
        for mutant in self.mutants:
            if mutant not in self.results:
                self.run_mutant(mutant, session)

    def run_mutant(self, mutant: Mutant, session: pytest.Session | None) -> None:
        """Run `mutant` against tests that pass on the control, since only their failure is due to the mutation."""
        if self.error:
            return
        if not self.select_tests(mutant):
            self.results[mutant] = Result("untested")
            return
        # A test may depend on an earlier test that does not cover the mutant.
        for node_ids in (self.select_tests(mutant), frozenset(self.seconds_by_test)):
            key = (session is None, node_ids)
            if key not in self.controls:
                self.controls[key] = self.run_trial(None, node_ids, session, None)
            control = self.controls[key]
            if control.outcome == "survived":
                self.results[mutant] = self.run_trial(mutant, node_ids, session, control)
                return
        self.error = f"the passed tests do not pass again on equivalent code: {control.detail}"

    def run_trial(
        self,
        mutant: Mutant | None,
        node_ids: frozenset[str],
        session: pytest.Session | None,
        control: Result | None,
    ) -> Result:
        """Run `node_ids` against `mutant` in a child process, which collects them itself if `session` is None."""

        def run_in_child() -> Result:
            install_code(self.source.compile_mutant(mutant), self.live_functions)
            allowed_paths = control.written_paths if control else None
            written_paths = guard_writes(self.request["root"], self.request["temporary_directory"], allowed_paths)
            run_selected = partial(run_tests, node_ids=set(node_ids), source_path=self.source.path)
            results = [run_selected(session)] if session else []
            if not session:
                pytest.main(self.pytest_args, [SessionRunner(lambda new: results.append(run_selected(new)))])
            result = results[0] if results else Result("crashed", "pytest did not collect the tests")
            result.written_paths = sorted(set(written_paths))
            return result

        if control is None:
            test_seconds = sum(self.seconds_by_test[node_id] for node_id in node_ids)
            timeout = self.request["timeout_factor"] * test_seconds + self.request["control_seconds"]
            return run_forked(run_in_child, timeout, timeout)
        seconds = self.request["timeout_factor"] * control.seconds
        return run_forked(run_in_child, seconds + self.request["cpu_seconds"], seconds + self.request["wall_seconds"])

    def build_report(self) -> dict[str, object]:
        if self.error or len(self.results) < len(self.mutants):
            return {"error": self.error or "pytest did not collect the tests", "mutants": []}
        mutants = [
            {
                "function": mutant.function,
                "line": mutant.node.lineno,
                "kind": mutant.kind,
                "diff": format_diff(mutant),
                "outcome": self.results[mutant].outcome,
            }
            for mutant in sorted(self.mutants, key=lambda mutant: mutant.node.lineno)
        ]
        return {"mutants": mutants}


def read_contexts(path: str) -> dict[int, list[str]]:
    """Return the contexts that executed each line of `path`: "NODE_ID|PHASE", or "" outside any test."""
    data = coverage.CoverageData(os.environ["COVERAGE_FILE"])
    data.read()
    names = [name for name in data.measured_files() if is_same_file(name, path)]
    return data.contexts_by_lineno(names[0]) if names else {}


def main() -> None:
    request: Request = json.load(sys.stdin.buffer)
    pytest_args = [*prepare_pytest(request), *sys.argv[1:], "--tb=no"]
    target = Target(request, pytest_args)
    target.run_import_mutants()
    pytest.main(pytest_args, [SessionRunner(target.run_other_mutants)])
    Path(request["output"]).write_text(json.dumps({"files": {request["name"]: target.build_report()}}, indent=2))


if __name__ == "__main__":
    main()
