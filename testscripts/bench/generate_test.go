//go:build bench

// Package bench measures evaluate, and compares it with conftest where conftest can do the same job.
// Run it with "make bench".
package bench

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rulegate/evaluate/engine"
)

type generator struct {
	*rand.Rand
	text strings.Builder
}

func (g *generator) write(format string, args ...any) { fmt.Fprintf(&g.text, format, args...) }

// writeUsually writes with a probability of 19 in 20.
func (g *generator) writeUsually(format string, args ...any) {
	if g.IntN(20) > 0 {
		g.write(format, args...)
	}
}

// itemGenerator returns the files of the item called name, as contents by path.
type itemGenerator func(g *generator, name string) map[string]string

// generateWorkspace writes count items to a new directory, and returns its path.
func generateWorkspace(tb testing.TB, count int, item itemGenerator) string {
	tb.Helper()
	dir := tb.TempDir()
	g := &generator{Rand: rand.New(rand.NewPCG(1, 2))}
	for i := range count {
		for name, content := range item(g, fmt.Sprintf("item-%d", i)) {
			name = filepath.Join(dir, name)
			if err := os.MkdirAll(filepath.Dir(name), 0o750); err != nil {
				tb.Fatal(err)
			}
			if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
				tb.Fatal(err)
			}
		}
	}
	return dir
}

// newActionRunner returns a function that runs an action of pack in root, and requires that it succeeds.
func newActionRunner(tb testing.TB, pack, root string) func(action string, flags map[string][]string) {
	tb.Helper()
	eng, err := engine.New(engine.Options{})
	requireNoError(tb, err)
	return func(action string, flags map[string][]string) {
		answer, err := eng.Do(tb.Context(), engine.Request{Name: pack + "." + action, Root: root, Flags: flags})
		requireNoError(tb, err)
		if answer.Failed {
			tb.Fatalf("%s: %s", action, answer.JSON)
		}
	}
}

func (g *generator) takeText() string {
	defer g.text.Reset()
	return g.text.String()
}

func generateManifest(g *generator, name string) map[string]string {
	g.write("metadata:\n  name: %s\n  namespace: team-%d\n  annotations:\n    revision: \"%d\"\n", name, g.IntN(30), g.IntN(500))
	g.writeUsually("    owner: squad-%d\n", g.IntN(12))
	if g.IntN(5) == 0 {
		g.write("apiVersion: networking.k8s.io/v1\nkind: Ingress\nspec:\n  rules:\n    - host: %s.example.com\n", name)
		g.writeUsually("  tls:\n    - secretName: %s-tls\n", name)
		return map[string]string{name + ".yaml": g.takeText()}
	}
	g.write("apiVersion: apps/v1\nkind: StatefulSet\nspec:\n  replicas: %d\n  template:\n    spec:\n", 1+g.IntN(5))
	g.write("      hostNetwork: %t\n      containers:\n", g.IntN(25) == 0)
	for c := range 1 + g.IntN(3) {
		g.write("        - name: part-%d\n          args: [--listen, \":%d\"]\n          image: example.com/%s", c, 8000+c, name)
		g.writeUsually(":v%d.%d", g.IntN(4), g.IntN(30))
		g.write("\n          ports:\n")
		for p := range 1 + g.IntN(4) {
			g.write("            - name: port-%d\n              containerPort: %d\n", p, 1024+g.IntN(9000))
		}
		g.write("          resources:\n            requests:\n              cpu: %dm\n", 50+g.IntN(900))
		g.writeUsually("              memory: %dMi\n", 32<<g.IntN(6))
	}
	return map[string]string{name + ".yaml": g.takeText()}
}

func generateSkill(g *generator, name string) map[string]string {
	files := map[string]string{}
	for _, path := range []string{"SKILL.md", "references/api.md", "references/faq.md"} {
		if path == "SKILL.md" {
			g.write("---\nname: %s\ndescription: Handles one kind of request. Use when it comes up.\n---\n", name)
		}
		for section := range 4 + g.IntN(8) {
			g.write("\n## Part %d\n\n%s\n\n", section,
				strings.Repeat("Read the *whole* input, then run `tool --check` on it. ", 3+g.IntN(8)))
			g.write("- See [the API](references/api.md#part-%d).\n- Ask [upstream](https://example.com/%d).\n", section, section)
			if g.IntN(3) == 0 {
				g.write("\n```json\n{\"part\": %d, \"tags\": [\"a\", \"b\"]}\n```\n", section)
			}
		}
		files["skills/"+name+"/"+path] = g.takeText()
	}
	return files
}
