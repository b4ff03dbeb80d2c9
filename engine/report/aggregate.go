package report

// sortFindingsByLevel returns the errors, then the warnings, then the notes, each in report order.
func (r *Report) sortFindingsByLevel() []*Finding {
	sorted := make([]*Finding, 0, len(r.Findings))
	for _, level := range []Level{Error, Warning, Note} {
		for i := range r.Findings {
			if r.Findings[i].Level == level {
				sorted = append(sorted, &r.Findings[i])
			}
		}
	}
	return sorted
}

// gateCounts is the number of a gate's subjects with each status.
type gateCounts struct {
	ID      string `json:"id"`
	Passed  int    `json:"passed"`
	Failed  int    `json:"failed"`
	Blocked int    `json:"blocked"`
}

// countSubjectsByGate returns one entry for each gate, in the order of r.Gates.
func (r *Report) countSubjectsByGate() []gateCounts {
	var counts []gateCounts
	indexByID := map[string]int{}
	for _, gate := range r.Gates {
		index, ok := indexByID[gate.ID]
		if !ok {
			index = len(counts)
			indexByID[gate.ID] = index
			counts = append(counts, gateCounts{ID: gate.ID})
		}
		switch gate.Status {
		case Pass:
			counts[index].Passed++
		case Fail:
			counts[index].Failed++
		case Blocked:
			counts[index].Blocked++
		}
	}
	return counts
}
