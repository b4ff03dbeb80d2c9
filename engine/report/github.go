package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"
)

var githubSignature = signature{
	head: `(::(error|warning|notice) file=|` + gateSummaryHeadPattern + `)`,
	tail: verdictPattern,
}

// WriteGitHub writes each finding as a GitHub Actions annotation, and then a summary by gate.
// GitHub limits the number of annotations, so the errors come first.
func (r *Report) WriteGitHub(w io.Writer) error {
	out := &textWriter{Writer: bufio.NewWriterSize(w, bufferSize)}
	commands := map[Level]string{Error: "error", Warning: "warning", Note: "notice"}
	for _, f := range r.sortFindingsByLevel() {
		message := f.Message
		if f.Fix != "" {
			message += "\nFix: " + f.Fix
		}
		// Annotations past GitHub's limit appear only in the log, which shows only the message.
		message += "\nAt: " + f.formatLocation()
		fmt.Fprintf(out, "::%s file=%s,line=%d,col=%d,title=%s::%s\n",
			commands[f.Level], escapeCommand(f.uploadPath(), ":,"), f.Line, f.Column,
			escapeCommand(f.Rule, ":,"), escapeCommand(message, ""))
	}
	out.writeGateSummary(r.countSubjectsByGate())
	out.writeVerdict(r)
	return out.Flush()
}

// escapeCommand percent-encodes "%", line breaks and separators in one part of a workflow command.
func escapeCommand(text, separators string) string {
	var escaped strings.Builder
	reserved := "%\r\n" + separators
	for {
		i := strings.IndexAny(text, reserved)
		if i < 0 {
			return escaped.String() + Printable(text)
		}
		fmt.Fprintf(&escaped, "%s%%%02X", Printable(text[:i]), text[i])
		text = text[i+1:]
	}
}
