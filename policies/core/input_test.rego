package core.input_test

_manifest := ".claude-plugin/plugin.json"

test_unreadable if {
	testing.places("core/input/unreadable", {_manifest: "{\n\"name\": \"a\",\n}"}) == [$"{_manifest}:2"]
	testing.places("core/input/unreadable", {_manifest: `{"name": "a"}`}) == []
}

test_too_large if {
	files := {".evaluate.yaml": "limits: {json_bytes: 13}", _manifest: `{"name": "ab"}`}
	testing.messages("core/input/too-large", files) == ["the file is larger than 13 bytes (limit: json_bytes)"]
	testing.report(files) == [$"core/input/too-large {_manifest}:1"]
	testing.places("core/input/too-large", object.union(files, {_manifest: `{"name": "a"}`})) == []
}

test_outside_link if {
	files := {_manifest: `{"name": "a"}`}
	testing.places("core/input/outside-link", object.union(files, {"shared": {"link": ".."}})) == ["shared:1"]
	testing.places("core/input/outside-link", object.union(files, {"shared": {"link": ".claude-plugin"}})) == []
}
