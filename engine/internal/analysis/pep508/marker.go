package pep508

import "strings"

var markerToken = compileLazily(`"[^"]*"|'[^']*'|[()]|[=!~<>]+|not[ \t]+in|[a-z_.]+`)

// Applies reports whether the requirement's marker is absent or true. A variable that environment lacks is "".
func (r Requirement) Applies(environment map[string]string) bool {
	evaluator := markerEvaluator{tokens: markerToken().FindAllString(r.Marker, -1), environment: environment}
	return r.Marker == "" || evaluator.evaluateOr()
}

// markerEvaluator evaluates a marker whose syntax [Parse] has validated.
type markerEvaluator struct {
	tokens      []string
	environment map[string]string
}

func (m *markerEvaluator) evaluateOr() bool {
	result := m.evaluateAnd()
	for m.acceptToken("or") {
		result = m.evaluateAnd() || result
	}
	return result
}

func (m *markerEvaluator) evaluateAnd() bool {
	result := m.evaluateTerm()
	for m.acceptToken("and") {
		result = m.evaluateTerm() && result
	}
	return result
}

func (m *markerEvaluator) evaluateTerm() bool {
	if m.acceptToken("(") {
		result := m.evaluateOr()
		m.acceptToken(")")
		return result
	}
	left, operator, right := m.evaluateOperand(), m.nextToken(), m.evaluateOperand()
	return compareOperands(left, operator, right)
}

func (m *markerEvaluator) evaluateOperand() string {
	token := m.nextToken()
	if strings.ContainsAny(token, `"'`) {
		return token[1 : len(token)-1]
	}
	if token == "python_implementation" {
		token = "platform_python_implementation"
	}
	return m.environment[strings.ReplaceAll(token, ".", "_")]
}

func (m *markerEvaluator) acceptToken(token string) bool {
	if len(m.tokens) == 0 || m.tokens[0] != token {
		return false
	}
	m.tokens = m.tokens[1:]
	return true
}

func (m *markerEvaluator) nextToken() (token string) {
	if len(m.tokens) > 0 {
		token, m.tokens = m.tokens[0], m.tokens[1:]
	}
	return token
}

// compareOperands compares left and right as versions if both are valid ones, and otherwise as strings.
func compareOperands(left, operator, right string) bool {
	// The version of a Python built between releases ends in "+".
	version := strings.TrimSuffix(left, "+")
	if _, isVersion := CanonicalizeVersion(version); isVersion {
		if canonical, valid := parseClause(operator + right); valid {
			return satisfiesClause(version, canonical)
		}
	}
	switch strings.Join(strings.Fields(operator), " ") {
	case "in":
		return strings.Contains(right, left)
	case "not in":
		return !strings.Contains(right, left)
	case "==", "===":
		return left == right
	case "!=":
		return left != right
	case "<":
		return left < right
	case "<=":
		return left <= right
	case ">":
		return left > right
	case ">=":
		return left >= right
	default:
		return false
	}
}
