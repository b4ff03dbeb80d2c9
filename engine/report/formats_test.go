package report

import (
	"bytes"
	"encoding/json/v2"
	"encoding/xml"
	"fmt"
	"io"
	"net/url"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// specialText and specialPath contain characters that some output format must escape.
const (
	specialText = "a ]]> </script><!-- <img src=x onerror=alert(1)> {{data}} 100%0A\r\n" +
		"::error::forged \x00\x1b[31m\xff\u202e"
	specialPath = "c:d/a b,#?%é\n<i>.yaml"
)

func newReport(findings ...Finding) *Report {
	r := &Report{
		Verdict: Fail,
		Gates:   []Gate{{"demo/shape", "a", Pass}, {"demo/steps", "a", Fail}, {"demo/done", "a", Blocked}},
		Stages: []Stage{
			{ID: "demo/shape"},
			{ID: "demo/steps", Needs: []string{"demo/shape"}},
			{ID: "demo/done", Needs: []string{"demo/shape", "demo/steps"}},
		},
		Rules: map[string]Rule{
			"demo/steps/odd": {Title: specialText, Description: strings.Repeat("é", 2000), URL: "not a link"},
		},
	}
	for _, finding := range findings {
		r.Add(finding)
	}
	return r
}

func newSpecialFinding(level Level) Finding {
	return Finding{
		Rule: "demo/steps/odd", Gates: []string{"demo/steps"}, Level: level, Path: specialPath, Line: 2, Column: 3,
		Message: specialText, Fix: specialText, Excerpt: specialText, Fingerprint: "f",
	}
}

// generateFindings returns count findings. Every tenth is an error, and the rest are warnings.
func generateFindings(count int) []Finding {
	findings := make([]Finding, count)
	for i := range findings {
		findings[i] = Finding{
			Rule: "demo/shape/loose", Gates: []string{"demo/shape"}, Level: Warning,
			Path: fmt.Sprintf("part-%d.yaml", i/10), Line: i%10 + 1, Column: 7, Excerpt: "step: late",
			Message: fmt.Sprintf("Step %d is wrong", i), Fix: "Move it.", Fingerprint: fmt.Sprint(i),
		}
		if i%10 == 9 {
			findings[i].Rule = "demo/steps/late"
			findings[i].Gates = []string{"demo/steps"}
			findings[i].Level = Error
		}
	}
	return findings
}

func renderReport(t *testing.T, write func(io.Writer) error) string {
	t.Helper()
	var out bytes.Buffer
	if err := write(&out); err != nil {
		t.Fatal(err)
	}
	if !utf8.Valid(out.Bytes()) || bytes.ContainsAny(out.Bytes(), "\x00\x1b\r") {
		t.Fatalf("the report contains control characters or is not UTF-8: %q", out.Bytes())
	}
	return out.String()
}

func TestEachFormatMatchesItsOwnSignature(t *testing.T) {
	for _, format := range formats {
		for _, r := range []*Report{{Verdict: Pass}, newReport(), newReport(generateFindings(500)...)} {
			content := []byte(renderReport(t, func(w io.Writer) error { return r.WriteFormat(w, format.name, false) }))
			if !format.signature.matches(content, content) {
				t.Errorf("the %s signature does not match a report with %d findings", format.name, len(r.Findings))
			}
		}
	}
}

func TestWriteFormatRejectsUnknownName(t *testing.T) {
	err := newReport().WriteFormat(io.Discard, "sarf", false)
	if err == nil || !strings.Contains(err.Error(), `"sarif"`) {
		t.Errorf("got %v, expected an error that suggests sarif", err)
	}
}

// validateSARIF validates log against the official schema, which also rejects unknown properties.
func validateSARIF(log string) error {
	schema := jsonschema.NewCompiler().MustCompile("testdata/sarif-schema-2.1.0.json")
	return schema.Validate(must(jsonschema.UnmarshalJSON(strings.NewReader(log))))
}

// renderSARIFRun writes r as SARIF, validates the log and returns its only run.
func renderSARIFRun(t *testing.T, r *Report) sarifRun {
	t.Helper()
	text := renderReport(t, r.WriteSARIF)
	if strings.Contains(text, `:""`) || strings.Contains(text, ":null") {
		t.Errorf("the log has an empty value, which GitHub rejects: %s", text)
	}
	if err := validateSARIF(text); err != nil {
		t.Error(err)
	}
	var log sarifLog
	if err := json.Unmarshal([]byte(text), &log); err != nil {
		t.Fatal(err)
	}
	return log.Runs[0]
}

func TestSARIFIsValid(t *testing.T) {
	empty := renderReport(t, (&Report{}).WriteSARIF)
	failing := renderReport(t, newReport(newSpecialFinding(Note), newSpecialFinding(Error)).WriteSARIF)
	for _, log := range []string{empty, failing} {
		if err := validateSARIF(log); err != nil {
			t.Error(err)
		}
	}
	if !strings.Contains(empty, `"rules":[]`) || !strings.Contains(empty, `"results":[]`) {
		t.Errorf("GitHub requires both rules and results: %s", empty)
	}
	if validateSARIF(strings.Replace(failing, `"note"`, `"fatal"`, 1)) == nil {
		t.Error("the schema accepted an invalid level")
	}
}

func TestSARIFPreservesTextAndPaths(t *testing.T) {
	withLink := newSpecialFinding(Warning)
	withLink.Message = "see [here](1) for {0}"
	withLink.Fix = ""
	withLink.RepositoryPath = "/etc/a b"
	run := renderSARIFRun(t, newReport(newSpecialFinding(Note), withLink, newSpecialFinding(Error)))
	first, second := run.Results[0], run.Results[1]
	uri, err := url.Parse(first.Locations[0].Physical.Artifact.URI)
	if err != nil || uri.Path != specialPath || uri.Scheme != "" {
		t.Errorf("the path is %#v (%v)", uri, err)
	}
	if first.Level != Error || !strings.HasPrefix(first.Message.Text, strings.ToValidUTF8(specialText, "\ufffd")) {
		t.Errorf("the first result is the %s %q", first.Level, first.Message.Text)
	}
	got := second.Message.Text + " " + second.Locations[0].Physical.Artifact.URI
	if got != `see \[here\](1) for {{0}} file:///etc/a%20b` {
		t.Errorf("the second result is %s", got)
	}
	if first.Fingerprints.LineHash != "f:1" || second.Fingerprints.LineHash != "f:2" {
		t.Errorf("the fingerprints are %v and %v", first.Fingerprints, second.Fingerprints)
	}
	if !strings.Contains(renderReport(t, newReport(withLink).WriteSARIF), `{"primaryLocationLineHash":"f:1",`) {
		t.Error("the fingerprint does not have the key that GitHub reads")
	}
	length := utf8.RuneCountInString(run.Tool.Driver.Rules[0].Full.Text)
	if length != maxDescriptionLength {
		t.Errorf("the description has %d characters", length)
	}
}

func TestSARIFTruncationKeepsErrors(t *testing.T) {
	run := renderSARIFRun(t, newReport(generateFindings(maxResults+10)...))
	lastError := run.Results[2500].Message.Text
	if len(run.Results) != maxResults || lastError != "Step 25009 is wrong\nFix: Move it." {
		t.Errorf("there are %d results, and the last error is %q", len(run.Results), lastError)
	}
	notification := run.Invocations[0].Notifications[0].Message.Text
	if !strings.Contains(notification, "10 findings") {
		t.Errorf("the notification is %q", notification)
	}
}

func TestJUnitFailsOnlyFindingsThatFailTheirGate(t *testing.T) {
	r := newReport(newSpecialFinding(Error), newSpecialFinding(Warning), newSpecialFinding(Note))
	for strict, failures := range map[bool]int{false: 1, true: 2} {
		r.Strict = strict
		var suites junitSuites
		if err := xml.Unmarshal([]byte(renderReport(t, r.WriteJUnit)), &suites); err != nil {
			t.Fatal(err)
		}
		expected := junitCounts{Tests: 5, Failures: failures, Skipped: 1}
		if suites.junitCounts != expected {
			t.Errorf("the counts are %+v, expected %+v", suites.junitCounts, expected)
		}
		cases := suites.Suites[1].Cases
		failure, escaped := cases[0].Failure, Printable(specialText)
		if failure.Message != escaped || !strings.Contains(failure.Text, escaped) || cases[0].Name == cases[1].Name {
			t.Errorf("the cases are %+v", cases)
		}
	}
}

func TestGitHubAnnotationIsOneLine(t *testing.T) {
	text := renderReport(t, newReport(newSpecialFinding(Note), newSpecialFinding(Error)).WriteGitHub)
	const start = `::error file=c%3Ad/a b%2C#?%25é%0A<i>.yaml,line=2,col=3,title=demo/steps/odd::a ]]> </script>`
	if !strings.HasPrefix(text, start) || !strings.Contains(text, `100%250A%0D%0A::error::forged \x00\x1b[31m`) ||
		strings.Count(text, "\n::") != 1 {
		t.Errorf("the annotations are:\n%s", text)
	}
}
