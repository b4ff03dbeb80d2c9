package shell

import (
	"errors"
	"strings"
)

// powerShellMetacharacters have a different meaning in PowerShell than in Bash.
const powerShellMetacharacters = "$`(){}[]<>@#\\,\r\u2013\u2014\u2015\u2018\u2019\u201a\u201b\u201c\u201d\u201e"

var errUnsupportedPowerShell = errors.New(
	"PowerShell is understood only in plain commands that change no file; use the Bash, Write or Edit tool")

// AnalyzePowerShell supports the subset of PowerShell that means the same in Bash: plain words that change no file.
func (a *Analyzer) AnalyzePowerShell(text string) {
	isPlain := !strings.ContainsAny(text, powerShellMetacharacters)
	if isPlain {
		a.AnalyzeScript(text)
	}
	if !isPlain || a.Err != nil || len(a.Changes) > 0 {
		a.Changes = nil
		a.Err = errUnsupportedPowerShell
	}
}
