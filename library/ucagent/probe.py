"""Loads one plugin for `evaluate do ucagent.validate`, and reports on it.

The only argument is a JSON request. The report is one line of JSON, prefixed with the request's marker. It is either
{errors}, or the plugin's metadata, its requirements and what is installed. The policy checks the requirements.
Only the standard library may be used, and it is imported before the plugin's directories can shadow it.
"""

import contextlib
import importlib
import json
import os
import platform
import re
import shutil
import sys
import traceback
from importlib import metadata
from pathlib import Path

MAX_MESSAGE_LENGTH = 500
MAX_ERROR_COUNT = 20


class ProbeError(Exception):
    """One or more (code, message) pairs, which abort the probe."""


def resolve_path(path):
    return Path(os.path.realpath(path))


def is_within(path, directory):
    return path == directory or directory in path.parents


def format_path(path):
    return os.path.relpath(path) if is_within(Path(path), Path.cwd()) else str(path)


def is_path(value):
    return isinstance(value, (str, os.PathLike))


def is_nonblank_string(value):
    return isinstance(value, str) and bool(value.strip())


def get_items(owner, field):
    value = getattr(owner, field, None) or ()
    if isinstance(value, str) or not hasattr(value, "__iter__"):
        raise ProbeError(("not-a-sequence", f"{field} is one {type(value).__name__}, not a tuple"))
    return list(value)


def import_local(entry, first_root):
    name, attribute = entry.split(":")
    module = importlib.import_module(name)
    file = getattr(module, "__file__", None)
    if not file or not is_within(resolve_path(file), first_root):
        message = f"the module {name} is not under the first import root, {format_path(first_root)}"
        raise ProbeError(("import-failed", message))
    return getattr(module, attribute)


def import_installed(name):
    entry_points = metadata.entry_points()
    if hasattr(entry_points, "select"):
        group = entry_points.select(group="ucagent.plugins")
    else:  # Before Python 3.10.
        group = entry_points.get("ucagent.plugins", ())
    targets = {point.value: point for point in group if point.name == name}
    if not targets:
        available = ", ".join(sorted({point.name for point in group})) or "none"
        raise ProbeError(("plugin-not-found", f"no plugin has the ID {name}; installed: {available}"))
    if len(targets) > 1:
        raise ProbeError(("ambiguous", f"{name} is installed as {' and '.join(sorted(targets))}"))
    return targets.popitem()[1].load()


def load_plugin(request):
    local = request["local"]
    roots = [resolve_path(os.path.join(local["directory"], root)) for root in local["roots"]] if local else []
    sys.path[:0] = request["core_parents"] + [str(root) for root in roots]
    provider = import_local(local["entry"], roots[0]) if local else import_installed(request["name"])
    plugin_class = importlib.import_module("ucagent.plugins").Plugin
    if isinstance(provider, plugin_class):
        return provider
    try:
        plugin = provider() if callable(provider) else provider
    except TypeError as error:
        # If the traceback has no deeper frame, the call itself failed, and not the provider's body.
        if error.__traceback__.tb_next is None:
            raise ProbeError(("not-a-plugin", f"the provider cannot be called: {error}")) from error
        raise
    if not isinstance(plugin, plugin_class):
        raise ProbeError(("not-a-plugin", f"the provider gives {type(plugin).__name__}, not ucagent.plugins.Plugin"))
    return plugin


def check_descriptor(plugin, request):
    if request["local"] and plugin.name != request["name"]:
        yield "name-mismatch", f"Plugin.name is {plugin.name!r}, and the manifest's name is {request['name']!r}"
    if getattr(plugin, "api_version", 1) != 1:
        yield "api-version", f"api_version is {plugin.api_version!r}, not 1"
    for checker in get_items(plugin, "checkers"):
        base = importlib.import_module("ucagent.checkers.base").Checker
        if not (isinstance(checker, type) and issubclass(checker, base)):
            name = getattr(checker, "__name__", f"an instance of {type(checker).__name__}")
            yield "not-a-checker", f"{name} is no subclass of Checker"
    owners = [plugin]
    for workflow in get_items(plugin, "workflows"):
        if hasattr(workflow, "name") and hasattr(workflow, "config_file"):
            owners.append(workflow)
        else:
            yield "item-type", f"workflows holds {type(workflow).__name__}, not PluginWorkflow"
    if not is_path(plugin.root) or not resolve_path(plugin.root).is_dir():
        yield "root", f"root is not a folder: {plugin.root}"
    elif request["local"] and not is_within(resolve_path(plugin.root), resolve_path(request["local"]["directory"])):
        yield "root", f"root is outside the project: {format_path(resolve_path(plugin.root))}"
    else:
        for owner in owners:
            for field, kinds in request["resources"].items():
                for value in get_resources(owner, field, request["sequences"]):
                    yield from check_resource(resolve_path(plugin.root), field, value, kinds)


def get_resources(owner, field, sequences):
    if field in sequences:
        return get_items(owner, field)
    value = getattr(owner, field, None)
    return [] if value is None else [value]


def check_resource(root, field, value, kinds):
    if not is_path(value):
        yield "missing", f"{field} holds {type(value).__name__}, not a path"
        return
    path = resolve_path(root / value)
    kind = "file" if path.is_file() else "folder" if path.is_dir() else None
    if not is_within(path, root):
        yield "escape", f"{field} names {format_path(path)}, which is outside root"
    elif kind not in kinds:
        yield "missing", f"{field} names {format_path(path)}, which is no {' or '.join(kinds)}"
    elif kind == "folder":
        for entry in sorted(path.rglob("*")):
            if entry.is_symlink() and not is_within(resolve_path(entry), root):
                yield "escape", f"{format_path(entry)} is a link that leads outside root"


def select_workflows(plugin, selector):
    if selector is None:
        return []
    workflows = {f"{plugin.name}:{workflow.name}": workflow for workflow in get_items(plugin, "workflows")}
    for name in (selector, f"{plugin.name}:{selector}"):
        if name in workflows:
            return [workflows[name]]
    available = ", ".join(workflows) or "none"
    raise ProbeError(("workflow-not-found", f"there is no workflow {selector}; available: {available}"))


def describe_package(requirement):
    text = requirement if isinstance(requirement, str) else repr(requirement)
    name = re.match(r"\s*([A-Za-z0-9][A-Za-z0-9._-]*)", text)
    installed = None
    if name:
        with contextlib.suppress(metadata.PackageNotFoundError):
            installed = metadata.version(name[1])
    return {"requirement": text, "installed": installed}


def describe_command(command):
    lists = {field: get_items(command, field) for field in ("alternatives", "version_args", "required_subcommands")}
    name = getattr(command, "name", None)
    if not lists["alternatives"] or not all(map(is_nonblank_string, sum(lists.values(), [name]))):
        return {"name": name if is_nonblank_string(name) else type(command).__name__, "malformed": True}
    program = next(filter(None, map(shutil.which, lists["alternatives"])), None)
    return {"name": name, "program": program and os.path.abspath(program), **lists}


def get_marker_environment():
    version = sys.implementation.version
    suffix = "" if version.releaselevel == "final" else f"{version.releaselevel[0]}{version.serial}"
    return {
        "extra": "",
        "implementation_name": sys.implementation.name,
        "implementation_version": f"{version.major}.{version.minor}.{version.micro}{suffix}",
        "os_name": os.name,
        "platform_machine": platform.machine(),
        "platform_python_implementation": platform.python_implementation(),
        "platform_release": platform.release(),
        "platform_system": platform.system(),
        "platform_version": platform.version(),
        "python_full_version": platform.python_version(),
        "python_version": ".".join(platform.python_version_tuple()[:2]),
        "sys_platform": sys.platform,
    }


def inspect_plugin(request):
    environment = get_marker_environment()
    plugin = load_plugin(request)
    errors = list(dict.fromkeys(check_descriptor(plugin, request)))
    if errors:
        raise ProbeError(*errors)
    owners = [plugin, *select_workflows(plugin, request["workflow"])]
    core_range = getattr(plugin, "requires_ucagent", "")
    return {
        "plugin": {
            "name": str(plugin.name),
            "version": str(plugin.version),
            "checkers": [checker.__name__ for checker in get_items(plugin, "checkers")],
            "workflows": [str(workflow.name) for workflow in get_items(plugin, "workflows")],
        },
        "core": {"range": str(core_range), "version": get_core_version()} if core_range else None,
        "environment": environment,
        "packages": [describe_package(item) for owner in owners for item in get_items(owner, "python_requirements")],
        "commands": [describe_command(item) for owner in owners for item in get_items(owner, "command_requirements")],
    }


def get_core_version():
    return str(importlib.import_module("ucagent.version").__version__)


def format_exception(error):
    summary = traceback.format_exception_only(type(error), error)[-1].strip()
    locations = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename:
        locations.append((error.filename, error.lineno))
    locations = [(file, line) for file, line in locations if os.path.isabs(file) and file != importlib.__file__]
    return f"{format_path(locations[-1][0])}:{locations[-1][1]}: {summary}" if locations else summary


def build_report(request):
    try:
        return inspect_plugin(request)
    except ProbeError as error:
        errors = error.args
    except BaseException as error:  # A plugin may call sys.exit.
        errors = [("import-failed", format_exception(error))]
    return {"errors": [{"code": code, "message": text[:MAX_MESSAGE_LENGTH]} for code, text in errors[:MAX_ERROR_COUNT]]}


def main():
    request = json.loads(sys.argv.pop())
    os.chdir(request["working_directory"])
    # The plugin's output is redirected to standard error, where it still counts towards the output limit.
    report_file = os.fdopen(os.dup(1), "w", encoding="ascii")
    os.dup2(2, 1)
    line = json.dumps(build_report(request))
    with contextlib.suppress(Exception):
        sys.stdout.flush()
    report_file.write(f"\n{request['marker']}{line}\n")
    report_file.flush()
    # Exit without waiting for the plugin's threads or running its exit handlers.
    os._exit(0)


main()
