# METADATA
# description: Write effects whose content hash is recorded in the same commit.
package mathmod.lib.records

import data.lib.effect

write_record(path, value) := effect.write_text(path, document.encode(value, "json"))

record_hash(write_effect) := crypto.sha256(write_effect.text)
