package report

import (
	"os"
	"strings"
	"testing"
)

// The expected hashes are the output of src/fingerprints.ts in github/codeql-action.
func TestLineHashesMatchUploadAction(t *testing.T) {
	for content, expected := range map[string]string{
		"":                    "c129715d7a2bc9a3:1",
		"\ufeffa: 😀\r\n\tb\r": "c7d6d5671ec7888c:1 ade70578248be16f:1 c129715d7a2bc9a3:1",
		strings.Repeat(strings.Repeat("x", 120)+"\n", 2): "52b56201ffb58620:1 52b56201ffb58620:2 c129715d7a2bc9a3:1",
	} {
		actual := strings.Join(hashLines(strings.NewReader(content), 10), " ")
		if actual != expected {
			t.Errorf("%q has the hashes %s, expected %s", content, actual, expected)
		}
	}
}

func TestSARIFResultHasHashOfItsLine(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("a.yaml", []byte("\ufeffa: 😀\r\n\tb\r"), 0o600); err != nil {
		t.Fatal(err)
	}
	result := &Report{Findings: []Finding{{Rule: "a/b/c", Level: Error, Path: "a.yaml", Line: 2, Fingerprint: "f"}}}
	log := renderReport(t, result.WriteSARIF)
	if !strings.Contains(log, `{"primaryLocationLineHash":"ade70578248be16f:1","evaluateFinding/v1":"f:1"}`) {
		t.Errorf("the log is %s", log)
	}
}
