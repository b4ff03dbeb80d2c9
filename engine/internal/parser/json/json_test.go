package json_test

import (
	"testing"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/parser/parsertest"
)

var asJSON = document.Options{Format: document.JSON}

func TestJSON(t *testing.T) {
	parsertest.AssertResults(t, asJSON,
		`{"n": [9007199254740993, -0.10, 0, 1E+2], "s": "\u00e9\ud83d\ude00\ud800\/", "": [true, null]}`,
		"{\"\": [true, null], \"n\": [9007199254740993, -0.10, 0, 1E+2], \"s\": \"é😀\uFFFD/\"}",
		"{\"é\": 1,\n \"é\": 2}", `unreadable 2:2: the key "é" is repeated`,
		"[1,\n]", "unreadable 1:3: not valid JSON: a comma follows the last item",
		"{\n  // why\n}", "unreadable 2:3: not valid JSON: JSON has no comments",
		`{"a": [1`, "unreadable 1:9: not valid JSON: the text ends before the value does",
		`{"a":`, "unreadable 1:6: not valid JSON: the text ends",
		"{1: 2}", "unreadable 1:2: not valid JSON",
		"{}\n{}", "unreadable 2:1: a second JSON value",
		"{} x", "unreadable 1:4: not valid JSON",
		" \n", "unreadable 1:1: not valid JSON: the file is empty",
	)
	parsertest.AssertResults(t, document.Options{Format: document.JSON, Stream: true}, "1\n[2]\n", "[1, [2]]")
}
