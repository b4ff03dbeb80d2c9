package report

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/rulegate/evaluate/engine/internal/base/message"
)

const (
	// gateSummaryHeadPattern matches the start of a report without findings: a gate's status, or the verdict.
	gateSummaryHeadPattern = `(pass|fail|blocked) +\S+ +\d+ (passed|failed|blocked)|\n(PASS|FAIL): `
	verdictPattern         = `\n(PASS|FAIL): [\d,]+ subjects?, [\d,]+ errors?, [\d,]+ warnings?` +
		`(, [\d,]+ notes?)?(, [\d,]+ waived)?`
)

var textSignature = signature{
	head: `(.+:\d+:\d+: (error|warning|note): |` + gateSummaryHeadPattern + `)`,
	tail: verdictPattern,
}

// WriteText writes each finding with its source line and fix, and then a summary by gate.
// If color is set, it uses ANSI escape codes.
func (r *Report) WriteText(w io.Writer, color bool) error {
	out := &textWriter{Writer: bufio.NewWriterSize(w, bufferSize), color: color}
	for i := range r.Findings {
		out.writeFinding(&r.Findings[i])
	}
	out.writeGateSummary(r.countSubjectsByGate())
	out.writeVerdict(r)
	return out.Flush() // returns the first write error
}

type textWriter struct {
	*bufio.Writer
	color bool
}

// The ANSI SGR parameters of each style.
const (
	bold   = "1"
	faint  = "2"
	red    = "1;31"
	green  = "1;32"
	yellow = "1;33"
	cyan   = "1;36"
)

func (w *textWriter) applyStyle(style, text string) string {
	if !w.color {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}

func selectStyle[T Level | Status](value T) string {
	switch string(value) {
	case string(Error), string(Fail):
		return red
	case string(Warning), string(Blocked):
		return yellow
	case string(Pass):
		return green
	default:
		return cyan
	}
}

func (w *textWriter) writeFinding(f *Finding) {
	line := strconv.Itoa(f.Line)
	levelStyle := selectStyle(f.Level)
	fmt.Fprintf(w, "%s %s %s %s\n",
		w.applyStyle(bold, Printable(f.Path)+":"+line+":"+strconv.Itoa(f.Column)+":"),
		w.applyStyle(levelStyle, string(f.Level)+":"),
		Printable(f.Message),
		w.applyStyle(faint, "["+Printable(f.Rule)+"]"))
	gutter := strings.Repeat(" ", len(line))
	if excerpt, caretOffset, ok := formatExcerpt(f.Excerpt, f.Column); ok {
		fmt.Fprintf(w, "  %s %s\n  %s %s%s\n",
			w.applyStyle(faint, line+" |"), excerpt,
			w.applyStyle(faint, gutter+" |"), strings.Repeat(" ", caretOffset), w.applyStyle(levelStyle, "^"))
	}
	if f.Fix != "" {
		fmt.Fprintf(w, "  %s %s\n", w.applyStyle(faint, gutter+" = fix:"), Printable(f.Fix))
	}
	fmt.Fprintln(w)
}

func (w *textWriter) writeGateSummary(gates []gateCounts) {
	idWidth := 0
	for _, gate := range gates {
		idWidth = max(idWidth, len(gate.ID))
	}
	for _, gate := range gates {
		var worst Status
		var parts []string
		for _, group := range []struct {
			status Status
			label  string
			count  int
		}{{Fail, "failed", gate.Failed}, {Blocked, "blocked", gate.Blocked}, {Pass, "passed", gate.Passed}} {
			if group.count > 0 {
				worst = cmp.Or(worst, group.status)
				parts = append(parts, fmt.Sprintf("%d %s", group.count, group.label))
			}
		}
		status := w.applyStyle(selectStyle(worst), string(worst)) + strings.Repeat(" ", len(Blocked)-len(worst))
		counts := w.applyStyle(faint, strings.Join(parts, ", "))
		fmt.Fprintf(w, "%s  %-*s  %s\n", status, idWidth, Printable(gate.ID), counts)
	}
}

func (w *textWriter) writeVerdict(r *Report) {
	verdict := w.applyStyle(selectStyle(r.Verdict), strings.ToUpper(string(r.Verdict))+":")
	fmt.Fprintf(w, "\n%s %s\n", verdict, formatSummary(r.Summary))
}

func formatSummary(summary Summary) string {
	parts := []string{
		message.FormatCount(summary.Subjects, "subject"),
		message.FormatCount(summary.Errors, "error"),
		message.FormatCount(summary.Warnings, "warning"),
	}
	if summary.Notes > 0 {
		parts = append(parts, message.FormatCount(summary.Notes, "note"))
	}
	if summary.Waived > 0 {
		parts = append(parts, fmt.Sprintf("%d waived", summary.Waived))
	}
	return strings.Join(parts, ", ")
}
