package check

import (
	"path"
	"slices"

	"github.com/rulegate/evaluate/engine/internal/policy/pack"
	"github.com/rulegate/evaluate/engine/internal/workspace/config"
	"github.com/rulegate/evaluate/engine/report"
)

// addReportDetails sets the fields that only some report formats use. findings is parallel to result.Findings.
func (c *checker) addReportDetails(result *report.Report, outcomes []outcome, findings []*finding) {
	result.Strict = c.request.Strict
	result.Stages = buildStages(outcomes)
	result.Diagrams = c.diagrams
	result.Rules = map[string]report.Rule{}
	if len(findings) == 0 {
		return
	}
	workspaceDir := config.PathInRepository(c.snap.Dir)
	gateIDs := indexGatesByCoreFinding(outcomes)
	for i, f := range findings {
		repositoryPath := c.snap.Resolve(f.Path).Real
		if !path.IsAbs(repositoryPath) {
			repositoryPath = path.Join(workspaceDir, repositoryPath)
		}
		result.Findings[i].RepositoryPath = repositoryPath
		result.Findings[i].Gates = gateIDs[f.Finding]
		if result.Findings[i].Gates == nil {
			result.Findings[i].Gates = []string{path.Dir(f.rule.ID)}
		}
		result.Rules[f.rule.ID] = report.Rule{
			Title: f.rule.Title, Description: f.rule.Description, Fix: f.rule.Fix, URL: f.rule.Source.URL,
		}
	}
}

// buildStages returns one stage for each gate of sorted outcomes.
func buildStages(outcomes []outcome) (stages []report.Stage) {
	for i, result := range outcomes {
		if i > 0 && outcomes[i-1].gate.ID == result.gate.ID {
			continue
		}
		stage := report.Stage{ID: result.gate.ID, Description: result.gate.Description}
		for _, name := range result.gate.Needs {
			stage.Needs = append(stage.Needs, getPackName(stage.ID)+"/"+name)
		}
		stages = append(stages, stage)
	}
	return stages
}

// indexGatesByCoreFinding returns the ids of the gates that reported each finding of the core pack.
func indexGatesByCoreFinding(outcomes []outcome) map[pack.Finding][]string {
	gateIDs := map[pack.Finding][]string{}
	for _, result := range outcomes {
		for i := range result.findings {
			f := &result.findings[i]
			if f.isFromCore() && !slices.Contains(gateIDs[f.Finding], result.gate.ID) {
				gateIDs[f.Finding] = append(gateIDs[f.Finding], result.gate.ID)
			}
		}
	}
	return gateIDs
}
