# METADATA
# description: The prompt of each role. It is separate from `knowledge` so that reading a prompt loads no recipes.
package mathmod.lib.roles

role_prompt(role) := data.library.mathmod.roles[replace(lower(role), " ", "_")]
