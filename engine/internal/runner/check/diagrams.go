package check

import (
	"context"
	"fmt"

	"github.com/rulegate/evaluate/engine/internal/base/terms"
	"github.com/rulegate/evaluate/engine/internal/language/rego"
	"github.com/rulegate/evaluate/engine/internal/policy/discover"
	"github.com/rulegate/evaluate/engine/internal/policy/pack"
	"github.com/rulegate/evaluate/engine/internal/workspace/config"
	"github.com/rulegate/evaluate/engine/report"
)

// collectDiagrams evaluates the pack's diagrams rule for each subject, if the request asks for diagrams.
func (c *checker) collectDiagrams(ctx context.Context, active *pack.Pack, subjects []discover.Subject) error {
	if !c.request.Diagrams || !c.Catalog.DefinesRule(active, pack.DiagramsRule) {
		return nil
	}
	program, err := c.Catalog.Compile(active.Package(pack.DiagramsRule[0]))
	if err != nil {
		return err
	}
	formatter := config.NewPathFormatter(c.snap.Dir)
	for _, subject := range subjects {
		diagrams, err := c.evaluateDiagrams(ctx, program, active, subject)
		if err != nil {
			return fmt.Errorf("%s failed for %s: %w", active.Ref(pack.DiagramsRule...), subject.Path, err)
		}
		for _, diagram := range diagrams {
			diagram.Subject = formatter.Format(subject.Path)
			c.diagrams = append(c.diagrams, diagram)
		}
	}
	return nil
}

// evaluateDiagrams ignores read errors, since the gates report them.
func (c *checker) evaluateDiagrams(
	ctx context.Context, program *rego.Program, active *pack.Pack, subject discover.Subject,
) (diagrams []report.Diagram, err error) {
	env := c.env
	if active.Rooted && subject.Path != "." {
		if env, err = c.Catalog.OpenSubdirectory(c.env, subject.Path); err != nil {
			return nil, err
		}
		defer env.Snapshot.Close()
		subject = subject.AsRoot()
	}
	evaluation := program.Begin(ctx, env, env.BuildInput(terms.TermField("subject", subject.Term)))
	defer evaluation.End()
	result := evaluation.Run(rego.NewQuery(active.Ref(pack.DiagramsRule...)))
	if result.Err != nil || result.Values[0] == nil {
		return nil, result.Err
	}
	err = terms.Decode(result.Values[0], &diagrams)
	return diagrams, err
}
