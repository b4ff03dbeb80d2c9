package ucagent.checker

import data.lib.finding
import data.library.ucagent.core
import data.ucagent.lib.capabilities
import data.ucagent.lib.classes
import data.ucagent.lib.plugin
import data.ucagent.lib.project

# METADATA
# title: A declared checker is a subclass of Checker
# description: >-
#   An item of `checkers` is a function, an instance, a constant, or a class that does not derive from `Checker`.
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: List the class itself, and derive it from ucagent.checkers.base.Checker.
findings["not-a-checker"] contains finding.at_place(item, _validate_checker(item)) if {
	some item in plugin.extract_items(plugin.root_owner, "checkers")
}

# METADATA
# title: A checker's name is public
# description: The class name starts with `_`.
# custom:
#   strength: MUST
#   source: ucagent-core
#   fix: Remove the leading underscore from the class name.
findings["name-format"] contains finding.at_place(checker.at, $"the checker {checker.name} has a private name") if {
	some checker in _checkers
	startswith(checker.name, "_")
}

# METADATA
# title: Checker names are unique
# description: Two items of `checkers` have the same class name, regardless of import aliases.
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: Remove the item, or rename its class.
findings.duplicate contains finding.at_place(checker.at, $"a checker named {checker.name} is already declared") if {
	some i, checker in capabilities.checkers
	_is_repeated(i)
}

# METADATA
# title: A checker does not reuse a core checker's name
# description: The core refuses to load a plugin whose checker has the name of a core checker.
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: Rename the class.
findings["core-conflict"] contains finding.at_place(checker.at, $"the core has a checker named {checker.name}") if {
	some checker in _checkers
	checker.name in core.core_checkers
}

# METADATA
# title: A checker does not reuse a former core checker's name
# description: The checker has moved from the core to a plugin, but older cores still define it.
# custom:
#   strength: SHOULD
#   source: ucagent-plugin-guide
#   fix: Rename the class, unless the checker moved to this plugin.
findings["moved-name"] contains finding.at_place(checker.at, $"older cores have a checker named {checker.name}") if {
	some checker in _checkers
	checker.name in core.moved_checkers
}

# METADATA
# title: Checker names are unique across plugins
# description: Another project in the workspace declares the same name, so the two plugins cannot be active together.
# custom:
#   strength: SHOULD
#   source: ucagent-plugin-guide
#   fix: Rename one of the classes.
findings["cross-plugin"] contains finding.at_place(checker.at, message) if {
	some checker in _checkers
	not checker.name in core.core_checkers
	other_project := capabilities.find_conflicting_project("checker", checker.name)
	message := $"the plugin in {other_project} also has a checker named {checker.name}"
}

# METADATA
# title: A checker runs no code in the agent's process
# description: A checker's module calls `exec`, `eval`, `runpy.run_path`, `spec_from_file_location` or `exec_module`.
# custom:
#   strength: HEURISTIC
#   source: ucagent-plugin-guide
#   fix: Run generated code in a child process, with a timeout.
findings["in-process-exec"] contains finding.at_place(call, message) if {
	some module in _modules
	some call in module.calls
	regex.match(`^((builtins\.)?(exec|eval)|runpy\.run_path|(.*\.)?(spec_from_file_location|exec_module))$`, call.text)
	message := $"{trim_left(call.text, ".")} runs code inside the agent's own process"
}

# METADATA
# title: A checker's child process has a timeout and can resolve its imports
# description: A `subprocess` call has no timeout, or uses both `-I` and `PYTHONPATH`, which `-I` ignores.
# custom:
#   strength: HEURISTIC
#   source: ucagent-plugin-guide
#   fix: Pass timeout=. With -I, put the import roots on sys.path in the child.
findings.subprocess contains finding.at_place(usage, message) if some [usage, message] in _subprocess_problems

# The first checker of each name, excluding items that are known not to be checkers.
_checkers contains checker if {
	some i, checker in capabilities.checkers
	not _is_repeated(i)
	not _validate_checker(checker.at)
}

_is_repeated(i) if capabilities.checker_names[i] in array.slice(capabilities.checker_names, 0, i)

_validate_checker(item) := $"{classes.extract_short_name(item)} does not derive from Checker" if {
	classes.has_no_ancestor(item, "ucagent.checkers.")
} else := $"{classes.extract_short_name(item)} is a {item.definition.kind}, not a class" if {
	item.definition.kind != "class"
} else := $"this is an instance of {classes.extract_short_name(item.callee)}, not the class" if {
	item.kind == "call"
} else := $"this is a {item.kind}, not a class" if {
	not item.kind in {"reference", "unknown"}
}

_modules contains python.uses(project.roots, name) if {
	some name in {checker.at.definition.module | some checker in capabilities.checkers}
}

_subprocess_problems contains [call, $"{call.text} has no timeout"] if {
	some module in _modules
	some call in module.calls
	call.text in {"subprocess.run", "subprocess.check_output", "subprocess.check_call"}
	not "timeout" in call.keywords
	not "**" in call.keywords
}

_subprocess_problems contains [flag, "-I makes Python ignore the PYTHONPATH that this function sets"] if {
	some module in _modules
	some function in {usage.function | some usage in module.strings; usage.text == "PYTHONPATH"}
	function != 0
	flag := [usage | some usage in module.strings; usage.text == "-I"; usage.function == function][0]
}
