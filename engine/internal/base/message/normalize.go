package message

import (
	"strings"

	"golang.org/x/text/unicode/norm"
)

// NormalizeForComparison returns text in NFKC without white space, so that texts that look alike are equal.
func NormalizeForComparison(text string) string {
	return strings.Join(strings.Fields(norm.NFKC.String(text)), "")
}
