from dataclasses import make_dataclass

_NEEDS = [("python_requirements", tuple, ()), ("command_requirements", tuple, ())]

CommandRequirement = make_dataclass(
    "CommandRequirement", ["name", "alternatives", ("version_args", tuple, ()), ("required_subcommands", tuple, ())]
)
PluginWorkflow = make_dataclass("PluginWorkflow", ["name", "config_file", *_NEEDS])
Plugin = make_dataclass("Plugin", [
    "name", "version", "description", "root", ("workflows", tuple, ()), ("requires_ucagent", str, ""), *_NEEDS,
    ("api_version", int, 1), ("checkers", tuple, ()), ("guide_doc_paths", tuple, ()),
])
