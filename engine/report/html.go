package report

import (
	"bufio"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"io"
	"strings"
)

var (
	//go:embed page/page.html
	pageHTML string
	//go:embed page/page.css
	pageStyle string
	//go:embed page/pipeline.js
	pipelineScript string
	//go:embed page/diagram.js
	diagramScript string
	//go:embed page/findings.js
	findingsScript string
)

var htmlSignature = signature{
	head: `<!doctype html>\s*<html lang="en">\s*<head>\s*(<meta [^>]*>\s*)+<title>(Passed|Failed) · ` +
		toolName + `</title>`,
	tail: `</script>\s*</body>\s*</html>`,
}

// pageData is the JSON that is embedded in the page. The script renders its strings only as text nodes.
type pageData struct {
	Summary  Summary           `json:"summary"`
	Gates    []gateCounts      `json:"gates"`
	Stages   []Stage           `json:"stages"`
	Diagrams []Diagram         `json:"diagrams"`
	Titles   map[string]string `json:"titles"`
	Findings []pageFinding     `json:"findings"`
}

type pageFinding struct {
	Rule    string   `json:"rule"`
	Gates   []string `json:"gates"`
	Level   Level    `json:"level"`
	Path    string   `json:"path"`
	Line    int      `json:"line"`
	Column  int      `json:"column"`
	Message string   `json:"message"`
	Fix     string   `json:"fix,omitempty"`
	// Before and After are the source line, split at the column.
	Before string `json:"before,omitempty"`
	After  string `json:"after,omitempty"`
}

// WriteHTML writes one self-contained page, with a graph of the gates and a filterable list of the findings.
func (r *Report) WriteHTML(w io.Writer) error {
	script := pipelineScript + diagramScript + findingsScript
	verdict := "Failed"
	if r.Verdict == Pass {
		verdict = "Passed"
	}
	page := strings.NewReplacer(
		"{{style}}", pageStyle, "{{style-hash}}", formatCSPHash(pageStyle),
		"{{script}}", script, "{{script-hash}}", formatCSPHash(script),
		"{{verdict}}", verdict, "{{summary}}", formatSummary(r.Summary),
	).Replace(pageHTML)
	head, tail, _ := strings.Cut(page, "{{data}}")
	out := bufio.NewWriterSize(w, bufferSize)
	_, _ = out.WriteString(head) // Flush returns the first write error
	err := json.MarshalWrite(out, r.buildPageData(),
		json.Deterministic(true), jsontext.EscapeForHTML(true), jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return err
	}
	_, _ = out.WriteString(tail)
	return out.Flush()
}

func (r *Report) buildPageData() *pageData {
	data := &pageData{
		Summary: r.Summary, Gates: r.countSubjectsByGate(), Stages: r.Stages, Diagrams: r.Diagrams,
		Titles: map[string]string{}, Findings: make([]pageFinding, len(r.Findings)),
	}
	for i := range r.Findings {
		f := &r.Findings[i]
		before, after, _ := splitExcerpt(f.Excerpt, f.Column)
		data.Findings[i] = pageFinding{
			Rule: Printable(f.Rule), Gates: f.Gates, Level: f.Level,
			Path: Printable(f.Path), Line: f.Line, Column: f.Column,
			Message: Printable(f.Message), Fix: Printable(f.Fix), Before: before, After: after,
		}
	}
	for id, rule := range r.Rules {
		data.Titles[Printable(id)] = Printable(rule.Title)
	}
	return data
}

// formatCSPHash returns the Content-Security-Policy source that allows only the inline style or script text.
func formatCSPHash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
