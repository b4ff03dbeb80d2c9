package tester

import (
	"context"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"golang.org/x/tools/txtar"

	"github.com/rulegate/evaluate/engine/internal/base/atomicfile"
	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/report"
)

// expectedSection is the section of a golden case that contains the expected result. The others are files.
const expectedSection = "want"

func (s *Suite) loadGoldenTests() error {
	dirs := slices.Clone(s.sources.Packs)
	for _, plainPath := range s.sources.Plain {
		if info, err := os.Stat(plainPath); err == nil && info.IsDir() {
			dirs = append(dirs, PolicyDir{os.DirFS(plainPath), plainPath})
		}
	}
	for _, dir := range dirs {
		names, err := dir.findFiles(func(name string) bool { return path.Ext(name) == ".txtar" })
		if err != nil {
			return err
		}
		for _, name := range names {
			file := path.Join(dir.Name, name)
			s.Tests = append(s.Tests, Test{Name: file, run: func(ctx context.Context) Outcome {
				outcome, err := s.runGoldenTest(ctx, file)
				if err != nil {
					outcome.Failure = strings.Split(err.Error(), "\n")
				}
				return outcome
			}})
		}
	}
	return nil
}

func (s *Suite) runGoldenTest(ctx context.Context, name string) (Outcome, error) {
	source, err := os.ReadFile(name) //nolint:gosec // name is in a policy directory that the user specified
	if err != nil {
		return Outcome{}, err
	}
	text := document.Decode(source)
	if err := text.CheckEncoding(document.Unicode); err != nil {
		return Outcome{}, document.WithPath(name, err)
	}
	archive := txtar.Parse([]byte(text.Content))
	files := ast.NewObject()
	for i, file := range archive.Files {
		if slices.ContainsFunc(archive.Files[:i], func(earlier txtar.File) bool { return earlier.Name == file.Name }) {
			return Outcome{}, fmt.Errorf("the golden case has two sections named %q", file.Name)
		}
		if file.Name != expectedSection {
			files.Insert(ast.StringTerm(file.Name), ast.StringTerm(string(file.Data)))
		}
	}
	actual, err := withWorkspace(s, files, func(ws workspace) ([]string, error) { return s.computeGoldenResult(ctx, ws) })
	if err != nil {
		return Outcome{}, err
	}
	index := slices.IndexFunc(archive.Files, func(file txtar.File) bool { return file.Name == expectedSection })
	if index < 0 {
		index = len(archive.Files)
		archive.Files = append(archive.Files, txtar.File{Name: expectedSection})
	}
	isLineBreak := func(r rune) bool { return r == '\n' || r == '\r' }
	differences := diffLines(strings.FieldsFunc(string(archive.Files[index].Data), isLineBreak), actual)
	if len(differences) == 0 {
		return Outcome{}, nil
	}
	if !s.sources.Update {
		return Outcome{Failure: append(differences, "If the actual result is correct, record it with --update.")}, nil
	}
	archive.Files[index].Data = []byte(strings.Join(actual, "\n") + "\n")
	return Outcome{Updated: true}, atomicfile.WriteFile(name, txtar.Format(archive))
}

// computeGoldenResult returns a line for each finding, and then the verdict.
func (s *Suite) computeGoldenResult(ctx context.Context, ws workspace) (lines []string, err error) {
	result, err := ws.runCheck(ctx)
	if err != nil {
		return nil, err
	}
	fired := map[string]bool{}
	for _, finding := range result.Findings {
		lines = append(lines, report.Printable(strings.ReplaceAll(formatFinding(finding), ws.root, "$ROOT")))
		fired[finding.Rule] = true
	}
	// After a waiver or a core finding, the absence of a finding does not show that its rule did not fire.
	isInconclusive := result.Summary.Waived > 0 ||
		slices.ContainsFunc(result.Findings, func(finding report.Finding) bool { return isCoreRule(finding.Rule) })
	for _, rule := range s.Coverage.rules {
		if fired[rule.ID] || (!isInconclusive && wasGateEvaluated(result, path.Dir(rule.ID))) {
			s.Coverage.recordResult(rule.ID, fired[rule.ID])
		}
	}
	return append(lines, string(result.Verdict)), nil
}

func formatFinding(finding report.Finding) string {
	return fmt.Sprintf("%s:%d:%d: %s: %s [%s]",
		finding.Path, finding.Line, finding.Column, finding.Level, finding.Message, finding.Rule)
}

// diffLines returns the lines that are in only one of expected and actual, ignoring their order.
func diffLines(expected, actual []string) (differences []string) {
	extra := slices.Clone(actual)
	for _, line := range expected {
		i := slices.Index(extra, line)
		if i >= 0 {
			extra = slices.Delete(extra, i, i+1)
		} else {
			differences = append(differences, "want: "+line)
		}
	}
	for _, line := range extra {
		differences = append(differences, " got: "+line)
	}
	return differences
}
