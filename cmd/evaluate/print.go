package main

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"github.com/rulegate/evaluate/engine/report"
)

// printJSON prints value as indented JSON with sorted map keys.
func printJSON(value any) error {
	encoder := jsontext.NewEncoder(os.Stdout,
		jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true), jsontext.PreserveRawStrings(true))
	return json.MarshalEncode(encoder, value, json.Deterministic(true))
}

// joinPrintableLines escapes the control characters in each line, and ends each with a newline.
func joinPrintableLines(lines []string) string {
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(report.Printable(line) + "\n")
	}
	return text.String()
}

func isTerminal(file *os.File) bool {
	return term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

func supportsColor(w io.Writer) bool {
	file, isFile := w.(*os.File)
	return isFile && isTerminal(file) && os.Getenv("NO_COLOR") == ""
}
