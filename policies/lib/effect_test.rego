package lib.effect_test

import data.lib.effect

test_write_text if effect.write_text("a", "b\n") == {"op": "write", "path": "a", "text": "b\n"}

test_write_json if effect.write_json("a", {"b": null}) == {"op": "write", "path": "a", "json": {"b": null}}

test_write_zip if effect.write_zip("a", {"b": "src/b"}) == {"op": "zip", "path": "a", "members": {"b": "src/b"}}

test_append_text if effect.append_text("a", "b\n") == {"op": "append", "path": "a", "text": "b\n"}

test_copy_file if effect.copy_file("target", "source") == {"op": "copy", "path": "target", "from": "source"}

test_create_directory if effect.create_directory("a") == {"op": "folder", "path": "a"}

test_remove_path if effect.remove_path("a") == {"op": "remove", "path": "a"}
