package rego_test

import (
	"fmt"
	"reflect"
	"sync/atomic"
	"testing"

	"github.com/rulegate/evaluate/engine"
	"github.com/rulegate/evaluate/engine/internal/language/rego"
	"github.com/rulegate/evaluate/engine/internal/testutil/enginetest"
)

// assertReuseChangesNothing checks a workspace with the reuse on and off, and compares the reports.
func assertReuseChangesNothing(t *testing.T, options engine.Options, files enginetest.Files, expectReuse bool) {
	t.Helper()
	root := enginetest.WriteWorkspace(t, files)
	request := engine.CheckRequest{Root: root, Paths: []string{root}}
	var reused atomic.Bool
	reuseOn := rego.WithReuseHook(t.Context(), func() bool {
		reused.Store(true)
		return true
	})
	reuseOff := rego.WithReuseHook(t.Context(), func() bool { return false })

	actual := enginetest.Must(enginetest.Must(engine.New(options)).Check(reuseOn, request))
	expected := enginetest.Must(enginetest.Must(engine.New(options)).Check(reuseOff, request))
	if !reflect.DeepEqual(actual, expected) {
		t.Errorf("report with reuse:\n%+v\nwithout reuse:\n%+v", actual, expected)
	}
	if reused.Load() != expectReuse {
		t.Errorf("reused = %t; expected %t", reused.Load(), expectReuse)
	}
	if len(expected.Findings) < 2 {
		t.Errorf("expected several findings to compare, got %+v", expected.Findings)
	}
}

func formatSkill(name string) string {
	return fmt.Sprintf("---\nname: %s\ndescription: Reads PDF files. Use when given one.\n---\nSee [more](more.md).\n", name)
}

func TestReuseInSkillsPack(t *testing.T) {
	assertReuseChangesNothing(t, engine.Options{}, enginetest.Files{
		"skills/pdf/SKILL.md":       formatSkill("pdf"),
		"skills/pdf/more.md":        "More.\n",
		"skills/duplicate/SKILL.md": formatSkill("pdf"),
		"skills/invalid/SKILL.md":   "---\nname: [\n---\n",
		"skills/empty/SKILL.md":     "",
		"skills/binary/SKILL.md":    "\xff\x00\xfe",
		".claude/agents/a.md":       formatSkill("reviewer"),
		".claude/agents/b.md":       formatSkill("reviewer"),
	}, true)
}

// portsHelpers is evaluated by both the facts rule and the gate. %s is the expression that host.detail has.
const portsHelpers = `package ports.lib
doc := workspace.read(filepath.join(input.subject.path, "host.yaml"))
host := {"port": to_number(doc.value.port), "detail": [detail | detail := %s]}
count_facts(_) := count(input.facts)`

const portsGate = `package ports.unique
import data.lib.finding
import data.ports.lib

# METADATA
# title: A port has one host
# custom: {strength: IMPLEMENTATION_CONSTRAINT, source: handbook, fix: Choose another port.}
findings.taken contains finding.at(lib.doc, ["port"], sprintf("taken: %v", [lib.host])) if {
	min(input.facts[lib.host.port]) != input.subject.path
}`

func TestReuseDependsOnInputFieldsThatFactsRead(t *testing.T) {
	for expression, expectReuse := range map[string]bool{
		`input.subject.path`:               true,
		`count(input.facts)`:               false,
		`count_facts(1)`:                   false,
		`object.keys(input)`:               false,
		`input[concat("", ["fa", "cts"])]`: false,
		`input.reference`:                  false,
	} {
		t.Run(expression, func(t *testing.T) {
			policyDir := enginetest.WriteWorkspace(t, enginetest.Files{
				"library/ports/sources.yaml": "handbook: {authority: D, title: The handbook}",
				"policies/ports/pack.yaml":   "description: Ports.\nmarkers: [{glob: '**/host.yaml'}]\ngates: [{name: unique}]",
				"policies/ports/lib.rego":    fmt.Sprintf(portsHelpers, expression),
				"policies/ports/unique.rego": portsGate,
				"policies/ports/facts.rego":  "package ports.facts\nshared[data.ports.lib.host.port] contains input.subject.path",
			})
			assertReuseChangesNothing(t, engine.Options{Policies: []string{policyDir}}, enginetest.Files{
				"first/host.yaml":     "port: 80",
				"second/host.yaml":    "port: 80",
				"unique/host.yaml":    "port: 81",
				"undefined/host.yaml": "name: a",
				"invalid/host.yaml":   "port: [",
			}, expectReuse)
		})
	}
}

func BenchmarkReuseInSkillsPack(b *testing.B) {
	files := enginetest.Files{}
	for i := range 200 {
		name := fmt.Sprint("skill-", i)
		files["skills/"+name+"/SKILL.md"] = formatSkill(name)
	}
	root := enginetest.WriteWorkspace(b, files)
	checker := enginetest.Must(engine.New(engine.Options{}))
	for _, allowReuse := range []bool{true, false} {
		b.Run(fmt.Sprint("reuse=", allowReuse), func(b *testing.B) {
			ctx := rego.WithReuseHook(b.Context(), func() bool { return allowReuse })
			for b.Loop() {
				enginetest.Must(checker.Check(ctx, engine.CheckRequest{Root: root, Paths: []string{root}}))
			}
		})
	}
}
