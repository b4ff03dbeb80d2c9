"""Runs tests against mutated code in a forked process. No file of the source is changed."""

from __future__ import annotations

import contextlib
import gc
import json
import os
import select
import signal
import sys
import time
import traceback
from collections import defaultdict
from collections.abc import Callable, Generator, Iterator
from dataclasses import asdict, dataclass, field
from importlib.machinery import SourceFileLoader
from types import CodeType, FunctionType
from typing import Any

import pytest

# The audit events that change a file, each with the indexes of its path arguments.
WRITE_EVENTS = {
    "os.remove": [0], "os.rmdir": [0], "os.mkdir": [0], "os.truncate": [0], "os.chmod": [0], "os.rename": [0, 1],
    "os.symlink": [1], "os.link": [1], "shutil.rmtree": [0], "open": [0],
}  # fmt: skip


@dataclass
class Result:
    """`outcome` is "survived", "killed", "timeout", "crashed" or "untested". `detail` names the test that failed."""

    outcome: str = "survived"
    detail: str = ""
    seconds: float = 0
    written_paths: list[str] = field(default_factory=list)


def run_forked(trial: Callable[[], Result], cpu_seconds: float, wall_seconds: float) -> Result:
    """Return the result of `trial` in a child process, which is killed at either timeout."""
    read_descriptor, write_descriptor = os.pipe()
    started_at = time.monotonic()
    process_id = os.fork()
    if process_id == 0:
        try:
            # A collection of the inherited objects would copy the whole heap.
            gc.freeze()
            signal.signal(signal.SIGPROF, signal.SIG_DFL)
            signal.setitimer(signal.ITIMER_PROF, cpu_seconds)
            try:
                result = trial()
            except BaseException as error:
                result = Result("crashed", repr(error))
            os.write(write_descriptor, json.dumps(asdict(result)).encode() + b"\n")
        finally:
            os._exit(0)
    os.close(write_descriptor)
    with os.fdopen(read_descriptor, "rb") as pipe:
        is_ready = select.select([pipe], [], [], wall_seconds)[0]
        message = pipe.readline() if is_ready else b""
    os.kill(process_id, signal.SIGKILL)
    _, status = os.waitpid(process_id, 0)
    if message:
        return Result(**{**json.loads(message), "seconds": time.monotonic() - started_at})
    if not is_ready or os.waitstatus_to_exitcode(status) == -signal.SIGPROF:
        return Result("timeout", "the timeout expired")
    return Result("crashed", "the process exited")


def guard_writes(root: str, temporary_directory: str, allowed_paths: list[str] | None) -> list[str]:
    """Record this process's writes below `root`, and return the list that receives them.

    A write outside `temporary_directory` and `allowed_paths` raises PermissionError, unless `allowed_paths` is None.
    """
    root, temporary_directory = (os.path.join(os.path.realpath(path), "") for path in (root, temporary_directory))
    written_paths: list[str] = []

    def check_event(event: str, args: tuple[Any, ...]) -> None:
        if event not in WRITE_EVENTS or (event == "open" and not args[2] & (os.O_WRONLY | os.O_RDWR)):
            return
        # shutil.rmtree removes entries relative to a descriptor, after its own event.
        if event in {"os.remove", "os.rmdir"} and args[1] not in {None, -1}:
            return
        for name in (args[index] for index in WRITE_EVENTS[event] if not isinstance(args[index], int)):
            path = os.path.join(os.path.realpath(os.fsdecode(name)), "")
            if (path.startswith(root) or root.startswith(path)) and not path.startswith(temporary_directory):
                if allowed_paths is not None and path not in allowed_paths:
                    raise PermissionError(f"a mutant may not change {path}")
                written_paths.append(path)

    sys.addaudithook(check_event)
    return written_paths


def find_live_functions(path: str) -> list[FunctionType]:
    """Return the functions in memory that the file at the real `path` defines, including decorated ones."""
    functions = [value for value in gc.get_objects() if type(value) is FunctionType]
    names = {name for name in {function.__code__.co_filename for function in functions} if is_same_file(name, path)}
    return [function for function in functions if function.__code__.co_filename in names]


def is_same_file(name: str, path: str) -> bool:
    return os.path.basename(name) == os.path.basename(path) and os.path.realpath(name) == os.path.realpath(path)


def walk_code(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from walk_code(constant)


def install_code(module_code: CodeType, live_functions: list[FunctionType]) -> None:
    """Use `module_code` in `live_functions`, and in any later import of its file."""
    codes = defaultdict(list)
    for code in walk_code(module_code):
        codes[code.co_name, code.co_firstlineno, code.co_freevars].append(code)
    for function in live_functions:
        matches = codes[function.__code__.co_name, function.__code__.co_firstlineno, function.__code__.co_freevars]
        if len(matches) == 1:
            function.__code__ = matches[0]
    get_original_code = SourceFileLoader.get_code

    def get_code(loader: SourceFileLoader, name: str) -> CodeType | None:
        return module_code if is_same_file(loader.path, module_code.co_filename) else get_original_code(loader, name)

    SourceFileLoader.get_code = get_code  # type: ignore[method-assign, assignment]


class FailureRecorder:
    """A pytest plugin that classifies the first failure."""

    def __init__(self, source_path: str) -> None:
        self.source_path = source_path
        self.result = Result()

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_makereport(self, call: pytest.CallInfo[None]) -> Generator[None, Any, None]:
        report = (yield).get_result()
        if report.failed and self.result.outcome == "survived":
            is_crash = call.excinfo is not None and self.is_raised_by_source(call.excinfo.value)
            self.result = Result("crashed" if is_crash else "killed", f"{report.nodeid} failed")

    def is_raised_by_source(self, error: BaseException) -> bool:
        """Return whether `error` escaped from the source, which fails even a test that checks nothing."""
        if isinstance(error, (AssertionError, pytest.fail.Exception)):
            return False
        frames = traceback.walk_tb(error.__traceback__)
        return any(is_same_file(frame.f_code.co_filename, self.source_path) for frame, _ in frames)


def run_tests(session: pytest.Session, node_ids: set[str], source_path: str) -> Result:
    """Run the collected tests of `node_ids`, up to the first failure."""
    items = [item for item in session.items if item.nodeid in node_ids]
    if len(items) < len(node_ids):
        return Result("crashed", "a test was not collected")
    recorder = FailureRecorder(source_path)
    session.config.pluginmanager.register(recorder)
    for item, next_item in zip(items, [*items[1:], None]):
        # Formatting a traceback takes longer than most tests.
        item.repr_failure = lambda *_, **__: ""  # type: ignore[method-assign]
        item.ihook.pytest_runtest_protocol(item=item, nextitem=next_item)
        if recorder.result.outcome != "survived":
            with contextlib.suppress(Exception):
                session._setupstate.teardown_exact(None)
            break
    return recorder.result
