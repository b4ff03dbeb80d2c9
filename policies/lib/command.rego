# METADATA
# description: Formats the `evaluate` command lines in answers, which are run in the caller's working directory.
package lib.command

# A shell-quoted `evaluate` command line. Each item of `args` is a scalar, a placeholder, or an array of those.
# It ends with --root if the caller named a workspace other than the working directory.
format(args) := concat(" ", [_format_arg(arg) | some arg in all_args]) if {
	all_args := array.flatten(["evaluate", array.flatten(args), _root_args])
}

# The command line that asks the decision `name`, which is "PACK.NAME".
format_decision(name, args) := format(array.concat(["ask", name], args))

# The command line that runs the action `name`, which is "PACK.NAME".
format_action(name, args) := format(array.concat(["do", name], args))

# An argument that the caller must provide. It is formatted as <name>, without quotes.
placeholder(name) := {"placeholder": name}

_format_arg(arg) := $"<{arg.placeholder}>" if is_object(arg)

_format_arg(arg) := shell.join([$"{arg}"]) if not is_object(arg)

_root_args := [arg | not input.in_root; not input.root_is_default; some arg in ["--root", input.root]]
