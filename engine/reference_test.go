package engine

import (
	"encoding/json/v2"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/types"

	"github.com/rulegate/evaluate/engine/internal/language/rego"
)

var update = flag.Bool("update", false, "rewrite the generated pages")

func requireCurrent(t *testing.T, name, expected string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(name, []byte(expected), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if string(must(os.ReadFile(name))) != expected {
		t.Errorf("%s is out of date; run make docs", name)
	}
}

func TestBuiltinsPageIsCurrent(t *testing.T) {
	const name, tableHead = "../docs/authors/builtins.md", "| Builtin | What it does |\n|---|---|\n"
	before, rest, _ := strings.Cut(string(must(os.ReadFile(name))), tableHead)
	_, after, _ := strings.Cut(rest, "\n\n")
	var table strings.Builder
	for _, function := range listBuiltins() {
		var parameters []string
		for _, parameter := range function.Parameters {
			parameters = append(parameters, parameter.(*types.NamedType).Name)
		}
		fmt.Fprintf(&table, "| `%s(%s)` | %s |\n", function.Name, strings.Join(parameters, ", "), function.Description)
	}
	requireCurrent(t, name, before+tableHead+table.String()+"\n"+after)
}

// The file has one builtin on each line, so that a change to it can be read.
func TestCapabilitiesFileIsCurrent(t *testing.T) {
	capabilities := rego.NewLanguage(listBuiltins()).Capabilities
	var lines []string
	for _, declared := range capabilities.Builtins {
		if ast.BuiltinMap[declared.Name] != nil {
			declared = declared.Minimal()
		}
		lines = append(lines, string(must(json.Marshal(declared, json.Deterministic(true)))))
	}
	slices.Sort(lines)
	requireCurrent(t, "../docs/capabilities.json", fmt.Sprintf("{\"features\": %s,\n\"future_keywords\": %s,\n\"builtins\": [\n%s\n]}\n",
		must(json.Marshal(capabilities.Features)), must(json.Marshal(capabilities.FutureKeywords)), strings.Join(lines, ",\n")))
}
