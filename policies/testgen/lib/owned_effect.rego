# METADATA
# description: >-
#   Builds effects on paths that the run owns. They discard the existing content even if the engine has no record
#   of writing it.
package testgen.lib.owned_effect

import data.lib.effect

write_text(path, content) := _discard_foreign(effect.write_text(path, content))

write_json(path, value) := _discard_foreign(effect.write_json(path, value))

copy_file(path, source_path) := _discard_foreign(effect.copy_file(path, source_path))

remove_path(path) := _discard_foreign(effect.remove_path(path))

_discard_foreign(base_effect) := object.union(base_effect, {"if_foreign": "discard"})
