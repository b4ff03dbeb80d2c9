// Package pep508 parses Python versions and specifiers (PEP 440) and requirements (PEP 508).
// It returns canonical forms, so that equivalent inputs compare equal.
package pep508

import (
	"slices"
	"strings"

	pep440 "github.com/aquasecurity/go-pep440-version"
)

// CanonicalizeVersion returns the canonical form of a version, without trailing zeros in its release.
func CanonicalizeVersion(text string) (canonical string, valid bool) {
	version, err := pep440.Parse(text)
	if err != nil {
		return "", false
	}
	release := version.BaseVersion()
	canonical = release
	for strings.HasSuffix(canonical, ".0") {
		canonical = strings.TrimSuffix(canonical, ".0")
	}
	canonical += strings.TrimPrefix(version.Public(), release)
	if version.Local() != "" {
		canonical += "+" + strings.Join(strings.FieldsFunc(version.Local(), isSeparator), ".")
	}
	return canonical, true
}

// ParseSpecifiers returns the sorted, distinct, canonical clauses of a specifier set. Like pip, it skips empty clauses.
func ParseSpecifiers(text string) (clauses []string, valid bool) {
	for source := range strings.SplitSeq(text, ",") {
		source = strings.TrimSpace(source)
		if source == "" {
			continue
		}
		canonical, valid := parseClause(source)
		if !valid {
			return nil, false
		}
		clauses = append(clauses, canonical)
	}
	slices.Sort(clauses)
	return slices.Compact(clauses), true
}

// parseClause is stricter than the library's parser, which accepts a bare version, "=" and "||".
func parseClause(text string) (canonical string, valid bool) {
	rest := strings.TrimLeft(text, "=!~<>")
	operator, operand := strings.TrimSuffix(text, rest), strings.TrimSpace(rest)
	if operator == "===" {
		return operator + strings.ToLower(operand), operand != "" && !strings.ContainsAny(operand, " \t\r\n;)")
	}
	operand, isPrefix := strings.CutSuffix(operand, ".*")
	version, err := pep440.Parse(operand)
	if err != nil || operand != strings.TrimSpace(operand) {
		return "", false
	}
	canonicalOperand, _ := CanonicalizeVersion(operand)
	isPublic := version.Local() == ""
	// After "~=" and before ".*", the number of release segments is significant.
	switch operator {
	case "==", "!=":
		if isPrefix {
			return operator + version.String() + ".*", version.String() == version.BaseVersion()
		}
		return operator + canonicalOperand, true
	case "~=":
		return operator + version.String(), !isPrefix && isPublic && strings.Contains(version.BaseVersion(), ".")
	case "<", "<=", ">", ">=":
		return operator + canonicalOperand, !isPrefix && isPublic
	default:
		return "", false
	}
}

func isSeparator(r rune) bool { return r == '-' || r == '_' || r == '.' }
