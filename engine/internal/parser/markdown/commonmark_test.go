package markdown

import (
	"reflect"
	"testing"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
)

// FuzzLinksAndFences checks that pruning paragraphs loses no link or fence.
func FuzzLinksAndFences(f *testing.F) {
	for _, seed := range []string{
		"plain\ntext\n===\n[a](b)\n\n[c]\n\n[c]: d\n", "- one\n  two\n  ```json\n  {}\n  ```\n> `x\n> y` [e](f)\n",
		"a\n    [b](c)\n~~~\n\n", "[a\nb]:\nc\n2. d\n",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		content = document.NewText(content).Content
		reference, pruned := linkCollector{cursor: document.NewCursor(content)},
			linkCollector{cursor: document.NewCursor(content)}
		if reference.collect(referenceParser(), limits.Default()) != nil {
			return
		}
		if err := pruned.collect(linkParser(), limits.Default()); err != nil ||
			!reflect.DeepEqual(pruned.links, reference.links) || !reflect.DeepEqual(pruned.fences, reference.fences) {
			t.Errorf("got %v and %v (%v), expected %v and %v", pruned.links, pruned.fences, err, reference.links,
				reference.fences)
		}
	})
}
