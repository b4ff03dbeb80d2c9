package check

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/rulegate/evaluate/engine/internal/policy/pack"
)

// finding is a rule's result, with the state that a check adds to it.
type finding struct {
	pack.Finding
	rule *pack.Rule
	// excerpt is the masked source line. It is valid if hasExcerpt is set.
	excerpt    string
	hasExcerpt bool
	// unmaskedMessage is the rule's own message, which the fingerprint hashes. It is "" until Message is masked.
	unmaskedMessage string
	// isBaselined is set if it is the baseline that waives the finding.
	isWaived, isBaselined bool
}

func (f *finding) isFromCore() bool { return getPackName(f.rule.ID) == pack.CoreName }

func (f *finding) effectiveFix() string { return cmp.Or(f.Fix, f.rule.Fix) }

func (f *finding) originalMessage() string { return cmp.Or(f.unmaskedMessage, f.Message) }

func (f *finding) fingerprint() string {
	const fingerprintBytes = 12
	digest := sha256.Sum256([]byte(f.rule.ID + "\x00" + f.Path + "\x00" + f.originalMessage()))
	return hex.EncodeToString(digest[:fingerprintBytes])
}

func compareFindings(a, b finding) int {
	if a.Path != b.Path {
		return strings.Compare(a.Path, b.Path)
	}
	return cmp.Or(
		cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column), strings.Compare(a.rule.ID, b.rule.ID),
		strings.Compare(a.originalMessage(), b.originalMessage()), strings.Compare(a.Fix, b.Fix),
		strings.Compare(a.Cited.ID, b.Cited.ID), strings.Compare(a.Cited.Authority, b.Cited.Authority),
	)
}

// sortAndDeduplicate sorts findings in place, and keeps one of those that several gates or subjects reported.
func sortAndDeduplicate(findings []finding) []finding {
	slices.SortFunc(findings, compareFindings)
	return slices.CompactFunc(findings, func(a, b finding) bool {
		return compareFindings(a, b) == 0 && a.isWaived == b.isWaived
	})
}
