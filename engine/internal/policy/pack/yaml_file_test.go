package pack

import (
	"io/fs"
	"path"
	"reflect"
	"testing"
)

func TestDecodeKeysEqualsDecodeFile(t *testing.T) {
	contents := map[string]string{
		"commands first":   "actions:\n  a: {description: x}\ndescription: y\ngates:\n- name: g\n",
		"quoted keys":      "description: y\n\"actions\":\n  a: {description: x}\n'state': .s\n",
		"flow mapping":     "{description: y,\nactions: {a: {description: x}},\nstate: .s\n}\n",
		"alias":            "actions:\n  a: {description: &text x}\ndescription: *text\n",
		"redefined anchor": "state: &text s\nactions:\n  a: {description: &text x}\ndescription: *text\n",
		"block scalar":     "description: |\n  a\n\n  actions: b\n# comment\ntools:\n  t: {commands: [a]}\n",
		"document markers": "---\ndescription: y\ndecisions:\n  a: {description: x}\n...\n",
		"multi-line quote": "description: \"a\nactions: b\"\nstate: .s\n",
	}
	for _, name := range builtInRoot.PackNames() {
		source, err := fs.ReadFile(builtInRoot.policies, path.Join(name, ManifestName))
		if err != nil {
			t.Fatal(err)
		}
		contents[name] = string(source)
	}
	for name, content := range contents {
		file := yamlFile{name: name, content: content}
		assertDecodesEqually[CommandManifest](t, file, isCommandKey)
		assertDecodesEqually[Manifest](t, file, func(key string) bool { return !isCommandKey(key) })
	}
}

func assertDecodesEqually[T any](t *testing.T, file yamlFile, isNeeded func(key string) bool) {
	t.Helper()
	expected, expectedErr := decodeFile[T](file)
	actual, err := decodeKeys[T](file, isNeeded)
	if (err == nil) != (expectedErr == nil) || !reflect.DeepEqual(actual, expected) {
		t.Errorf("%s: got %+v (%v), expected %+v (%v)", file.name, actual, err, expected, expectedErr)
	}
}
