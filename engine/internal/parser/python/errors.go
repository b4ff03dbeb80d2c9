package python

import "strings"

// findFirstError returns the offset and cause of a syntax error, or an empty cause.
func (t *syntaxTree) findFirstError() (offset int32, cause string) {
	if t.nodes[0].hasError {
		offset, cause = t.findParserError()
		// The parser reports an unclosed bracket at some later token.
		bracket := t.findUnclosedBracket()
		if bracket != noNode && t.nodes[bracket].start <= offset {
			return t.nodes[bracket].start, `"` + t.kind(bracket) + `" is never closed`
		}
		return offset, cause
	}
	// The grammar also accepts Python 2, and indentation that Python rejects.
	for node := range t.nodes[0].after {
		switch t.kind(node) {
		case "module", "block":
			if offset, cause := t.findIndentationError(node); cause != "" {
				return offset, cause
			}
		case "try_statement":
			if t.findPart(node, "except_clause") == noNode && t.findPart(node, "finally_clause") == noNode {
				return t.nodes[node].start, "try needs an except or a finally"
			}
		case "print_statement", "exec_statement":
			if t.kind(t.firstPart(node)) != "chevron" { // print >> f is also an expression
				return t.nodes[node].start, t.kind(node+1) + " needs parentheses"
			}
		}
	}
	return 0, ""
}

func (t *syntaxTree) findUnclosedBracket() int32 {
	openBrackets := []int32{noNode}
	for token := range t.tokens() {
		delta := t.bracketDelta(token)
		if delta > 0 {
			openBrackets = append(openBrackets, token)
		} else if delta < 0 && len(openBrackets) > 1 {
			openBrackets = openBrackets[:len(openBrackets)-1]
		}
	}
	return openBrackets[len(openBrackets)-1]
}

func (t *syntaxTree) findParserError() (offset int32, cause string) {
	node := int32(0)
	for child := node + 1; child < t.nodes[node].after; {
		if t.nodes[child].hasError || t.kind(child) == "ERROR" {
			node, child = child, child+1
		} else {
			child = t.nodes[child].after
		}
	}
	if t.kind(node) != "ERROR" && t.isLeaf(node) && !t.symbol(node).isPart {
		return t.nodes[node].start, `"` + t.kind(node) + `" is missing`
	}
	// An error node can start with complete, valid statements.
	for child := node + 1; child < t.nodes[node].after; child = t.nodes[child].after {
		kind := t.kind(child)
		if !isTrivia(kind) && !strings.HasSuffix(kind, "_statement") && !strings.HasSuffix(kind, "_definition") {
			return t.nodes[child].start, "invalid syntax"
		}
	}
	return t.nodes[node].start, "invalid syntax"
}

func (t *syntaxTree) findIndentationError(block int32) (offset int32, cause string) {
	first, expectedIndent := t.firstPart(block), ""
	if t.kind(block) == "block" {
		if first == noNode {
			return t.nodes[t.nodes[block].parent].start, "an indented block must follow"
		}
		expectedIndent, _ = t.indent(first)
	}
	for statement := range t.parts(block) {
		indent, startsLine := t.indent(statement)
		if startsLine && len(indent) != len(expectedIndent) && !t.continuesLine(first) && !t.continuesLine(statement) {
			return t.nodes[statement].start, "the indentation does not match the block's"
		}
	}
	return 0, ""
}

func (t *syntaxTree) continuesLine(node int32) bool {
	return strings.HasSuffix(strings.TrimRight(t.content[:t.nodes[node].start], " \t\f"), "\\\n")
}
