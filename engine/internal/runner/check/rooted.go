package check

import (
	"cmp"
	"context"
	"path"

	"github.com/rulegate/evaluate/engine/internal/policy/discover"
	"github.com/rulegate/evaluate/engine/internal/policy/pack"
)

// evaluateRootedSubject evaluates gates with the subject's directory as their workspace, so they cannot read outside it.
// It returns outcomes whose paths are relative to the check's workspace.
func (p *packChecker) evaluateRootedSubject(
	ctx context.Context, subject discover.Subject, gates []*pack.Gate,
) ([]outcome, error) {
	if subject.Path == "." {
		return p.evaluateSubject(ctx, subject, gates, true)
	}
	env, err := p.Catalog.OpenSubdirectory(p.env, subject.Path)
	if err != nil {
		return nil, err
	}
	defer env.Snapshot.Close()
	rooted := *p
	rooted.subjectEnv = env
	rooted.baseDir = subject.Path
	outcomes, err := rooted.evaluateSubject(ctx, subject.AsRoot(), gates, true)
	for i := range outcomes {
		outcomes[i].subject = subject.Path
		redactFindings(outcomes[i].findings, env.Snapshot)
	}
	for f := range iterateFindings(outcomes) {
		if env.Snapshot.CachedText(f.Path) != nil {
			f.setExcerpt(env.Snapshot.Redactor(f.Path))
		}
		f.Path = path.Join(subject.Path, f.Path)
	}
	return outcomes, cmp.Or(env.Snapshot.Err(), err)
}
