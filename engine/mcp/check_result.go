package mcp

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/rulegate/evaluate/engine"
	"github.com/rulegate/evaluate/engine/report"
)

// condensedReport replaces a report that does not fit in one result.
type condensedReport struct {
	SchemaVersion int            `json:"schema_version"`
	Verdict       report.Status  `json:"verdict"`
	Summary       report.Summary `json:"summary"`
	// Findings has the errors, then the warnings, then the notes.
	Findings []report.Finding `json:"findings"`
	// PassedGates is the number of subjects that passed each gate, and Gates contains the other results.
	PassedGates map[string]int `json:"passed_gates"`
	Gates       []report.Gate  `json:"gates"`
}

// encodeReport returns the JSON report, with paths that are relative to the working directory of loc.
func encodeReport(result *report.Report, loc location) (engine.Answer, error) {
	if loc.hasMoved() {
		for i := range result.Findings {
			result.Findings[i].Path = loc.rebasePath(result.Findings[i].Path)
		}
		for i := range result.Gates {
			result.Gates[i].Subject = loc.rebasePath(result.Gates[i].Subject)
		}
	}
	var text bytes.Buffer
	if err := result.WriteJSON(&text); err != nil || text.Len() <= maxResultBytes {
		return engine.Answer{JSON: text.Bytes()}, err
	}
	return encodeAnswer(condenseReport(result))
}

func condenseReport(result *report.Report) condensedReport {
	levels := []report.Level{report.Error, report.Warning, report.Note}
	condensed := condensedReport{
		SchemaVersion: result.SchemaVersion, Verdict: result.Verdict, Summary: result.Summary,
		Findings: slices.SortedStableFunc(slices.Values(result.Findings), func(a, b report.Finding) int {
			return cmp.Compare(slices.Index(levels, a.Level), slices.Index(levels, b.Level))
		}),
		PassedGates: map[string]int{},
	}
	for _, gate := range result.Gates {
		if gate.Status == report.Pass {
			condensed.PassedGates[gate.ID]++
		} else {
			condensed.Gates = append(condensed.Gates, gate)
		}
	}
	return condensed
}
