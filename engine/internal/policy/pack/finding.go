package pack

import (
	"fmt"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/message"
	"github.com/rulegate/evaluate/engine/internal/base/terms"
)

// Finding is one result of a rule.
type Finding struct {
	document.Location
	Message string
	// Fix, if set, replaces the rule's default fix.
	Fix string
	// Cited, if it has an ID, replaces the rule's source.
	Cited Citation
}

// Citation is a source that a finding names at run time.
type Citation struct {
	ID, Authority string
}

// DecodeFinding reads one result of a pack's rule: {path, message, line?, column?, fix?, source?}.
func DecodeFinding(result *ast.Term) (Finding, error) {
	var finding Finding
	finding.Path, _ = terms.StringField(result, "path")
	finding.Message, _ = terms.StringField(result, "message")
	if finding.Path == "" || finding.Message == "" {
		return finding, fmt.Errorf("it gives %s, where each finding must be an object with a path and a message",
			message.Truncate(result.String()))
	}
	finding.Fix, _ = terms.StringField(result, "fix")
	source := result.Get(ast.InternedTerm("source"))
	if source != nil {
		finding.Cited.ID, _ = terms.StringField(source, "id")
		finding.Cited.Authority, _ = terms.StringField(source, "authority")
		if finding.Cited.ID == "" || finding.Cited.Authority == "" {
			return finding, fmt.Errorf("it cites %s, where a source must be an object with an id and an authority",
				message.Truncate(source.String()))
		}
	}
	line, _ := terms.IntField(result, "line")
	column, _ := terms.IntField(result, "column")
	finding.Position = document.NewPosition(max(line, 1), max(column, 1))
	return finding, nil
}
