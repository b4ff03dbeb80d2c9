package ucagent

import (
	"testing"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
	"github.com/rulegate/evaluate/engine/internal/parser"
)

// FuzzEdit checks that a failed edit changes nothing, and that a successful one changes only the first key of its path.
func FuzzEdit(f *testing.F) {
	for _, seed := range [][2]string{
		{"stage[1].task[0:0]", "a"},
		{"stage[-1]", deleteMarker},
		{"stage[0].task", "+b"},
		{"stage[0:2]", "{'a': (1, None)}"},
		{"tools.new", "@base64:YQ=="},
		{"tools.run[9]", "a@@b"},
		{"stage[99999999999999999999:1]", "0x1_0"},
		{"tools..run", "@"},
	} {
		f.Add(seed[0], seed[1])
	}
	const config = "stage: [{task: [a, [b]]}, {task: []}]\ntools: {run: 1, skip: null}\n"
	base, err := parser.Parse(document.Decode([]byte(config)), document.Options{Format: document.YAML}, limits.Default())
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, key, text string) {
		steps, err := parsePath(key)
		if err != nil {
			return
		}
		if decoded, err := decodeValue(text); err == nil {
			text = decoded
		}
		value, edited := parseOverrideValue(text), base.Clone()
		edit := editOperation{
			value:     value,
			deletes:   text == deleteMarker,
			copyValue: func() (document.Node, error) { return value.Clone(), nil },
		}
		if err := edit.apply(&edited, steps); !edited.Term().Equal(base.Term()) && err != nil {
			t.Errorf("the edit failed with %v, but changed the configuration to %s", err, edited.Term())
		}
		for _, member := range base.Children {
			if editedMember := edited.Member(
				member.Key,
			); member.Key != steps[0].key &&
				(editedMember == nil || !editedMember.Term().Equal(member.Term())) {
				t.Errorf("%s has changed: %s", member.Key, edited.Term())
			}
		}
	})
}
