// Package report defines the result of a check, and writes it in each output format.
package report

import (
	"cmp"
	"strconv"
)

// SchemaVersion is the version of the JSON format. Adding a field does not change it.
const SchemaVersion = 1

// Status is the result of a gate or of a whole run.
type Status string

// The statuses. A verdict is never Blocked.
const (
	Pass Status = "pass"
	Fail Status = "fail"
	// Blocked means that a gate was not evaluated, because a gate that it needs did not pass.
	Blocked Status = "blocked"
)

// Level is the severity of a finding.
type Level string

// The levels. An error fails its gate, and so does a warning in a strict run.
const (
	Error   Level = "error"
	Warning Level = "warning"
	Note    Level = "note"
)

// Report is the result of a check. It is the same on any number of cores.
type Report struct {
	SchemaVersion int `json:"schema_version"`
	// Verdict is Pass only if every gate passed.
	Verdict Status  `json:"verdict"`
	Summary Summary `json:"summary"`
	// Gates is sorted by pack, by the pack's order of gates, and by subject.
	Gates []Gate `json:"gates"`
	// Findings is sorted by path, line, column and rule.
	Findings []Finding `json:"findings"`

	// Stages describes each gate once, in the order of Gates.
	Stages []Stage `json:"-"`
	// Diagrams is empty unless the check requested them.
	Diagrams []Diagram `json:"-"`
	// Rules describes the rules of the findings, by id.
	Rules map[string]Rule `json:"-"`
	// Strict is set if warnings fail their gates.
	Strict bool `json:"-"`
}

// Stage describes a gate and its dependencies.
type Stage struct {
	ID          string `json:"id"`
	Description string `json:"description"`
	// Needs contains the ids of the gates that must pass first.
	Needs []string `json:"needs"`
}

// Rule is the metadata of a rule that has findings.
type Rule struct {
	Title, Description, Fix string
	// URL is the address of the rule's source, if it has one.
	URL string
}

// Summary counts the subjects and findings of a report.
type Summary struct {
	Subjects int `json:"subjects"`
	Errors   int `json:"errors"`
	Warnings int `json:"warnings"`
	Notes    int `json:"notes"`
	// Waived counts the findings that are omitted because of --skip, a waiver or the baseline.
	Waived int `json:"waived"`
}

// Gate is one gate's result for one subject.
type Gate struct {
	ID      string `json:"id"`
	Subject string `json:"subject"`
	Status  Status `json:"status"`
}

// Finding is one violation that a rule reported.
type Finding struct {
	Rule     string `json:"rule"`
	Level    Level  `json:"level"`
	Strength string `json:"strength"`
	// Source is the id of the document that the rule is based on.
	Source string `json:"source"`
	// Path uses "/". It is relative to the current directory if it is inside it, and otherwise absolute.
	Path string `json:"path"`
	// Line and Column are 1-based. Column counts characters.
	Line    int    `json:"line"`
	Column  int    `json:"column"`
	Message string `json:"message"`
	// Fix says how to resolve the finding. It may be empty for plain Rego.
	Fix string `json:"fix"`
	// Fingerprint is a hash of the rule, the workspace-relative path and the message. It does not depend on the line.
	Fingerprint string `json:"fingerprint"`
	// Excerpt is the start of the finding's line in its file, if the file was read.
	Excerpt string `json:"-"`
	// RepositoryPath is relative to the root of the git repository, or else of the workspace, with symlinks resolved.
	RepositoryPath string `json:"-"`
	// Gates contains the gates that reported the finding. That is the rule's own gate, except for a core rule.
	Gates []string `json:"-"`
}

// formatLocation returns PATH:LINE:COLUMN.
func (f *Finding) formatLocation() string {
	return f.Path + ":" + strconv.Itoa(f.Line) + ":" + strconv.Itoa(f.Column)
}

// uploadPath is the path to report to a CI service. A report that was decoded from JSON has no RepositoryPath.
func (f *Finding) uploadPath() string { return cmp.Or(f.RepositoryPath, f.Path) }

// Add appends a finding and counts it in the summary.
func (r *Report) Add(finding Finding) {
	r.Findings = append(r.Findings, finding)
	switch finding.Level {
	case Error:
		r.Summary.Errors++
	case Warning:
		r.Summary.Warnings++
	case Note:
		r.Summary.Notes++
	}
}
