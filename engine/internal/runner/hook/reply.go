package hook

import (
	"strings"

	"github.com/rulegate/evaluate/engine/internal/analysis/host"
	"github.com/rulegate/evaluate/engine/report"
)

// buildReply evaluates the rule reply of a package of the core pack, and encodes it for the host.
func buildReply[Facts callFacts | stopFacts](w *workspace, packageName string, facts Facts) ([]byte, error) {
	var reply struct {
		Decision host.Decision `json:"decision"`
		Lines    []string      `json:"lines"`
	}
	if err := w.Catalog.EvaluateCoreRule(packageName, "reply", facts, &reply); err != nil {
		return nil, err
	}
	for i, line := range reply.Lines {
		reply.Lines[i] = truncateLine(report.Printable(line))
	}
	return w.event.Host.EncodeReply(reply.Decision, strings.Join(reply.Lines, "\n")), nil
}

// truncateLine removes the middle of a long line.
func truncateLine(line string) string {
	const keptBytes = 400
	if len(line) <= keptBytes*2 {
		return line
	}
	return strings.ToValidUTF8(line[:keptBytes]+"…"+line[len(line)-keptBytes:], "")
}
