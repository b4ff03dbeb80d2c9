"""Isolates pytest from the project settings that would change a result or write outside the run."""

from __future__ import annotations

import ast
import configparser
import importlib
import os
import shlex
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypedDict


class Settings(TypedDict):
    """The fields that every request has. Paths are absolute."""

    root: str
    sources: list[str]
    test_path: str
    temporary_directory: str
    kept_options: dict[str, bool]
    ini_overrides: dict[str, str]


# In pytest's order of precedence.
CONFIG_NAMES = ("pytest.toml", ".pytest.toml", "pytest.ini", ".pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg")
VALUELESS_ACTIONS = {"store_true", "store_false", "store_const", "append_const", "count"}


def read_pytest_section(path: Path) -> dict[str, Any] | None:
    """Return the pytest settings in `path`, or None if pytest would skip that file."""
    text = path.read_text(encoding="utf-8-sig", errors="replace")
    default: dict[str, Any] | None = {} if "pytest" in path.name else None
    if path.suffix == ".toml":
        document = importlib.import_module("tomllib" if sys.version_info >= (3, 11) else "tomli").loads(text)
        section = (document.get("tool", {}) if path.name == "pyproject.toml" else document).get("pytest")
        return default if section is None else dict(section.get("ini_options", section))
    parser = configparser.ConfigParser(interpolation=None, strict=False, allow_no_value=True)
    parser.read_string(text)
    name = "tool:pytest" if path.suffix == ".cfg" else "pytest"
    return dict(parser[name]) if parser.has_section(name) else default


def read_addopts(directories: list[Path]) -> list[str]:
    """Return the addopts of the first pytest configuration in `directories`."""
    for path in (directory / name for directory in directories for name in CONFIG_NAMES):
        section = read_pytest_section(path) if path.is_file() else None
        if section is not None:
            addopts = section.get("addopts") or []
            return shlex.split(addopts) if isinstance(addopts, str) else list(addopts)
    return []


def find_declared_options(conftest: Path) -> Iterator[tuple[str, bool]]:
    """Yield each option that `conftest` declares, and whether it takes a value."""
    for node in ast.walk(ast.parse(conftest.read_bytes(), str(conftest))):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.func.attr == "addoption":
            actions = {getattr(keyword.value, "value", None) for keyword in node.keywords if keyword.arg == "action"}
            for name in node.args:
                if isinstance(name, ast.Constant):
                    yield str(name.value), not actions & VALUELESS_ACTIONS


def filter_options(args: list[str], kept_options: dict[str, bool]) -> Iterator[str]:
    """Yield the options of `args` that are keys of `kept_options`, which says whether each takes a value."""
    remaining = iter(args)
    for arg in remaining:
        name, _, value = arg.partition("=") if arg.startswith("--") else (arg[:2], "", arg[2:])
        if name not in kept_options:
            continue
        if not kept_options[name]:
            yield name
            continue
        value = value if arg != name else next(remaining, "")
        if name.startswith("--"):
            yield f"{name}={value}"
        elif value not in {"no:cov", "no:pytest_cov", "no:junitxml", "no:cacheprovider", "no:tmpdir", "no:xdist"}:
            yield from (name, value)


def extend_import_path(settings: Settings, test_directories: list[Path]) -> None:
    """Make the sources importable, ahead of any installed copy, and also the helper modules beside the tests."""
    root = Path(settings["root"])
    parents = sorted({parent for source in settings["sources"] for parent in Path(source).parents})
    plain_directories = [path for path in parents if root in path.parents and not (path / "__init__.py").exists()]
    leading = [str(Path.cwd()), *(str(path) for path in plain_directories if path.name == "src")]
    package_parents = [path for path in plain_directories if any(path.glob("*/__init__.py"))]
    sys.path[:0] = leading
    sys.path.extend(str(path) for path in [*package_parents, *test_directories] if not (path / "__init__.py").exists())
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [*leading, os.environ.get("PYTHONPATH")]))


def prepare_pytest(settings: Settings) -> list[str]:
    """Set this process's import path and environment, and return the arguments that isolate pytest."""
    test_path = Path(settings["test_path"])
    ancestors = [path for path in [test_path, *test_path.parents] if path.is_dir()]
    test_directories = [path for path in ancestors if Path(settings["root"]) in [path, *path.parents]]
    subdirectories = sorted({path.parent for path in test_path.glob("**/test_*.py")})
    extend_import_path(settings, [*test_directories, *subdirectories])

    kept_options = dict(settings["kept_options"])
    for conftest in (directory / "conftest.py" for directory in test_directories):
        if conftest.is_file():
            kept_options.update(find_declared_options(conftest))
    addopts = read_addopts(ancestors) + shlex.split(os.environ.pop("PYTEST_ADDOPTS", ""))
    os.environ.pop("PYTEST_DISABLE_PLUGIN_AUTOLOAD", None)

    temporary_directory = Path(settings["temporary_directory"])
    os.environ["HYPOTHESIS_STORAGE_DIRECTORY"] = str(temporary_directory / "hypothesis")
    overrides = {**settings["ini_overrides"], "cache_dir": str(temporary_directory / "cache")}
    return [
        *filter_options(addopts, kept_options),
        *(f"--override-ini={name}={value}" for name, value in overrides.items()),
        *("-q", "--no-header", "--tb=short", "--rootdir=.", "--import-mode=importlib"),
        *("-p", "no:randomly"),
        # A setting of a plugin that is not installed must not stop pytest, even with "filterwarnings = error".
        *("-W", "ignore::pytest.PytestConfigWarning", "--override-ini=strict_config=false"),
        f"--basetemp={temporary_directory / 'pytest'}",
    ]
