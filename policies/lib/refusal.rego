# METADATA
# description: >-
#   Builds the refusals of decisions and actions. A package that defines the rule `refusal` imports this one
#   `as refusals`.
package lib.refusal

build(code, message) := {"error": code, "message": message}

# A refusal that includes the command line to run next.
build_with_command(code, message, command) := object.union(build(code, message), {"command": command})
