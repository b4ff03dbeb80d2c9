package baseline_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rulegate/evaluate/engine/internal/base/limits"
	"github.com/rulegate/evaluate/engine/internal/workspace/baseline"
)

func TestEncodingIsStable(t *testing.T) {
	const expected = `{
  "baseline_version": 1,
  "findings": [
    {"path": "a` + "\ufffd" + `", "rule": "r", "message": "<é>", "count": 2, "fingerprint": "1"},
    {"path": "b", "rule": "r", "message": "m", "count": 1, "fingerprint": "2", "content_sha256": "3"}
  ]
}
`
	name := filepath.Join(t.TempDir(), "baseline.json")
	if err := baseline.Write(name, []baseline.Entry{
		{Path: "b", Rule: "r", Message: "m", Count: 1, Fingerprint: "2", ContentSHA256: "3"},
		{Path: "a\xff", Rule: "r", Message: "<é>", Count: 2, Fingerprint: "1"},
	}); err != nil {
		t.Fatal(err)
	}
	if actual, err := os.ReadFile(name); err != nil || string(actual) != expected {
		t.Errorf("got %s (%v), expected %s", actual, err, expected)
	}
	entries, err := baseline.Read(name, limits.Default())
	if err != nil || entries["1"].Count != 2 || entries["2"].ContentSHA256 != "3" {
		t.Errorf("Read returned %v, %v", entries, err)
	}
}
