package trace

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/rulegate/evaluate/engine/internal/base/message"
	"github.com/rulegate/evaluate/engine/internal/language/rego"
	"github.com/rulegate/evaluate/engine/internal/policy/pack"
)

func (t timing) add(other timing) timing { return timing{t.total + other.total, t.runs + other.runs} }

// profileGate times each rule of gate. A shared helper or file counts towards the first rule that needs it.
func (p *Probe) profileGate(evaluation *rego.Evaluation, gate *pack.Gate) {
	for _, rule := range gate.Rules {
		start := time.Now()
		evaluation.Run(rego.NewQuery(rule.Ref))
		elapsed := time.Since(start)
		p.mu.Lock()
		p.times[rule.ID] = p.times[rule.ID].add(timing{total: elapsed, runs: 1})
		p.mu.Unlock()
	}
}

// FormatProfile returns a table of the slowest rules.
func (p *Probe) FormatProfile() []string {
	const maxRows, percent = 20, 100
	if !p.Timed {
		return nil
	}
	ids := slices.SortedFunc(maps.Keys(p.times), func(a, b string) int {
		return cmp.Or(cmp.Compare(p.times[b].total, p.times[a].total), strings.Compare(a, b))
	})
	total, rest := time.Nanosecond, timing{}
	for i, id := range ids {
		total += p.times[id].total
		if i >= maxRows {
			rest = rest.add(p.times[id])
		}
	}
	formatRow := func(t timing, name string) string {
		milliseconds := float64(t.total) / float64(time.Millisecond)
		share := percent * float64(t.total) / float64(total)
		return fmt.Sprintf("%10.2f %5.1f%% %7d  %s", milliseconds, share, t.runs, name)
	}
	lines := []string{"        ms  share    runs  rule"}
	for _, id := range ids[:min(len(ids), maxRows)] {
		lines = append(lines, formatRow(p.times[id], id))
	}
	if len(ids) > maxRows {
		lines = append(lines, formatRow(rest, message.FormatCount(len(ids)-maxRows, "other rule")))
	}
	return append(lines, "")
}
