package report

import (
	"encoding/xml"
	"fmt"
	"io"
	"path"
	"strconv"
	"strings"
)

var junitSignature = signature{
	head: `<\?xml [^>]*>\s*<testsuites name="` + toolName + `" tests="\d+" failures="\d+" errors="\d+" skipped="\d+">`,
	tail: `</testsuites>`,
}

type junitCounts struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
	Skipped  int `xml:"skipped,attr"`
}

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	Name    string   `xml:"name,attr"`
	junitCounts
	Suites []*junitSuite `xml:"testsuite"`

	byGate map[string]*junitSuite
	// nameCounts counts the cases by gate and name. GitLab drops duplicates, so they get a numeric suffix.
	nameCounts map[[2]string]int
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Class   string        `xml:"classname,attr"`
	Name    string        `xml:"name,attr"`
	File    string        `xml:"file,attr,omitempty"`
	Line    int           `xml:"line,attr,omitempty"`
	Time    int           `xml:"time,attr"`
	Failure *junitOutcome `xml:"failure"`
	Skipped *junitOutcome `xml:"skipped"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitOutcome struct {
	Message string `xml:"message,attr"`
	Type    Level  `xml:"type,attr,omitempty"`
	Text    string `xml:",chardata"`
}

// WriteJUnit writes a test suite for each gate. A finding that fails its gate is a failed case, and any other finding
// is a passed case with output. A subject that passed a gate is a passed case, and a blocked one is a skipped case.
func (r *Report) WriteJUnit(w io.Writer) error {
	suites := &junitSuites{Name: toolName, byGate: map[string]*junitSuite{}, nameCounts: map[[2]string]int{}}
	for _, gate := range r.Gates {
		suites.ensureSuite(gate.ID)
		switch gate.Status {
		case Pass:
			suites.addCase(gate.ID, junitCase{Name: Printable(gate.Subject)})
		case Blocked:
			const reason = "a gate that this one needs did not pass"
			skipped := &junitOutcome{Message: reason, Text: reason}
			suites.addCase(gate.ID, junitCase{Name: Printable(gate.Subject), Skipped: skipped})
		case Fail: // its findings are added below
		}
	}
	for i := range r.Findings {
		f := &r.Findings[i]
		gate := path.Dir(f.Rule)
		if len(f.Gates) > 0 {
			gate = f.Gates[0]
		}
		suites.addCase(gate, r.buildJUnitCase(f))
	}
	if _, err := io.WriteString(w, xml.Header); err != nil {
		return err
	}
	encoder := xml.NewEncoder(w)
	encoder.Indent("", "  ")
	if err := encoder.Encode(suites); err != nil {
		return err
	}
	_, err := fmt.Fprintln(w)
	return err
}

func (r *Report) buildJUnitCase(f *Finding) junitCase {
	test := junitCase{
		Name: Printable(path.Base(f.Rule) + " " + f.Path + ":" + strconv.Itoa(f.Line)),
		File: Printable(f.uploadPath()),
		Line: f.Line,
	}
	detail := Printable(f.formatLocation()) + ": " + string(f.Level) + ": " + Printable(f.Message) +
		" [" + Printable(f.Rule) + "]"
	if f.Fix != "" {
		detail += "\nFix: " + Printable(f.Fix)
	}
	if f.Level == Error || (f.Level == Warning && r.Strict) {
		test.Failure = &junitOutcome{Message: Printable(f.Message), Type: f.Level, Text: detail}
	} else {
		test.Output = detail
	}
	return test
}

func (s *junitSuites) ensureSuite(gate string) *junitSuite {
	if s.byGate[gate] == nil {
		s.byGate[gate] = &junitSuite{Name: Printable(gate)}
		s.Suites = append(s.Suites, s.byGate[gate])
	}
	return s.byGate[gate]
}

func (s *junitSuites) addCase(gate string, test junitCase) {
	suite := s.ensureSuite(gate)
	key := [2]string{gate, test.Name}
	s.nameCounts[key]++
	if s.nameCounts[key] > 1 {
		test.Name += " (" + strconv.Itoa(s.nameCounts[key]) + ")"
	}
	test.Class = strings.ReplaceAll(suite.Name, "/", ".")
	suite.Cases = append(suite.Cases, test)
	for _, counts := range []*junitCounts{&s.junitCounts, &suite.junitCounts} {
		counts.Tests++
		if test.Failure != nil {
			counts.Failures++
		}
		if test.Skipped != nil {
			counts.Skipped++
		}
	}
}
