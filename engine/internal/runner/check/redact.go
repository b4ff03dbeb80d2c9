package check

import (
	"slices"

	"github.com/rulegate/evaluate/engine/internal/base/redact"
	"github.com/rulegate/evaluate/engine/internal/builtin"
	"github.com/rulegate/evaluate/engine/internal/workspace/snapshot"
)

// redact masks a file's secrets in the finding's message and fix. The fingerprint does not change.
func (f *finding) redact(file *redact.File) {
	f.unmaskedMessage = f.originalMessage()
	f.Message = file.Message(f.Message, int(f.Line), int(f.Column))
	f.Fix = file.Message(f.Fix, int(f.Line), int(f.Column))
}

// setExcerpt sets the finding's source line.
func (f *finding) setExcerpt(file *redact.File) {
	f.excerpt = file.Line(int(f.Line))
	f.hasExcerpt = true
}

// redactFindings masks the findings on the files of a snapshot.
func redactFindings(findings []finding, snap *snapshot.Snapshot) {
	for i := range findings {
		findings[i].redact(snap.Redactor(findings[i].Path))
	}
}

// redactPrivateReads masks the credentials of the private files that a session read,
// which a finding on another file may cite.
func redactPrivateReads(findings []finding, session *builtin.Session) {
	if len(findings) == 0 {
		return
	}
	privateFiles := slices.DeleteFunc(session.Redactors(), func(file *redact.File) bool { return !file.IsPrivate() })
	merged := redact.MergeCredentials(privateFiles)
	for i := range findings {
		findings[i].redact(merged)
	}
}

// redactConftestFindings masks findings and sets their excerpts from inputs, which the snapshot does not cache.
func (c *checker) redactConftestFindings(outcomes []outcome, inputs []*inputFile) {
	if !slices.ContainsFunc(outcomes, func(result outcome) bool { return len(result.findings) > 0 }) {
		return
	}
	byPath, redactors := map[string]*redact.File{}, make([]*redact.File, len(inputs))
	for i, input := range inputs {
		redactors[i] = c.snap.NewRedactor(input.text, input.displayPath, input.subject)
		byPath[input.subject] = redactors[i]
	}
	// A message may cite any of the inputs, wherever its finding is.
	merged := redact.Merge(redactors)
	for f := range iterateFindings(outcomes) {
		redactor := byPath[f.Path]
		if redactor != nil {
			f.redact(redactor)
			f.setExcerpt(redactor)
		}
		if redactor != merged {
			f.redact(merged)
		}
		if len(c.Conftest.DataFiles) > 0 {
			f.redact(c.dataRedactor())
		}
	}
}

// buildDataRedactor masks only credentials, since messages are expected to cite the other values of a data file.
func (c *checker) buildDataRedactor() *redact.File {
	redactors := make([]*redact.File, len(c.Conftest.DataFiles))
	for i, file := range c.Conftest.DataFiles {
		name, _ := c.snap.ResolveUserPath(file.OSPath)
		redactors[i] = c.snap.NewRedactor(file.Text, name)
	}
	return redact.MergeCredentials(redactors)
}
