package pep508

import (
	"slices"
	"strings"

	pep440 "github.com/aquasecurity/go-pep440-version"
)

// Satisfies reports whether an installed version satisfies every clause from [ParseSpecifiers]. A pre-release is
// treated like any other version.
func Satisfies(version string, clauses []string) bool {
	return !slices.ContainsFunc(clauses, func(clause string) bool { return !satisfiesClause(version, clause) })
}

func satisfiesClause(text, clause string) bool {
	if exact, isArbitrary := strings.CutPrefix(clause, "==="); isArbitrary {
		return strings.EqualFold(text, exact)
	}
	version, err := pep440.Parse(text)
	if err != nil {
		return false
	}
	// The library matches prefixes wrongly where a release is short, or "~=" names a pre-release.
	if prefix, isPrefix := strings.CutSuffix(clause, ".*"); isPrefix {
		operator, release := prefix[:min(len(prefix), len("=="))], strings.TrimLeft(prefix, "=!")
		return hasReleasePrefix(version, strings.Split(release, ".")) == (operator == "==")
	}
	if operand, isCompatible := strings.CutPrefix(clause, "~="); isCompatible {
		minimum, err := pep440.Parse(operand)
		if err != nil {
			return false
		}
		release := strings.Split(minimum.BaseVersion(), ".")
		return hasReleasePrefix(version, release[:len(release)-1]) && satisfiesClause(text, ">="+operand)
	}
	specifier, err := pep440.NewSpecifiers(clause)
	return err == nil && specifier.Check(version)
}

func hasReleasePrefix(version pep440.Version, prefix []string) bool {
	release := strings.Split(version.BaseVersion()+strings.Repeat(".0", len(prefix)), ".")
	return slices.Equal(release[:len(prefix)], prefix)
}
