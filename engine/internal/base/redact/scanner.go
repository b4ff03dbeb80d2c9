package redact

import (
	"path"
	"strings"
)

// syntax selects the lexical rules that differ between formats.
type syntax uint8

const (
	// genericSyntax is for JSON, Markdown and any other text.
	genericSyntax syntax = iota
	yamlSyntax
	// tableSyntax has [table] headers, as TOML and INI do.
	tableSyntax
	// codeSyntax has no unquoted strings.
	codeSyntax
)

func detectSyntax(name string) syntax {
	switch strings.ToLower(path.Ext(name)) {
	case ".yaml", ".yml", "": // standard input has no extension
		return yamlSyntax
	case ".toml", ".ini", ".cfg":
		return tableSyntax
	case ".py":
		return codeSyntax
	default:
		return genericSyntax
	}
}

// At one indentation, a document contains tables, a table keys, and a key list items.
const (
	documentRank = iota
	tableRank
	keyRank
	itemRank
	ranksPerColumn
)

// node is a document, a table, a key, a list item or a bracket. A parent's index is less than its children's.
type node struct {
	parent int
	// rank orders nodes by indentation: a line closes the open nodes whose rank is not less than its own.
	rank int
	key  string
	// value is the first scalar that belongs directly to the node.
	value     string
	isBracket bool
	// isText is set if the value is a scalar, so that what looks like structure below the node is part of that scalar.
	isText bool
}

// token is a key, a comment or a scalar without its quotes.
type token struct {
	start, end int
	// owner is the index of the innermost node around the token.
	owner int
	isKey bool
}

// scanner finds the nesting of keys and scalars by indentation and brackets. Unlike a parser it accepts any text,
// since a file with a syntax error, and a fragment in Markdown, must be masked too.
type scanner struct {
	content string
	syntax  syntax
	nodes   []node
	tokens  []token

	offset, lineStart, lineEnd int
	// current is the index of the innermost open node, and brackets has those of the open brackets.
	current  int
	brackets []int
}

func scan(content string, syntax syntax) *scanner {
	const maxPreallocatedLines = 1024
	capacity := 2 * min(strings.Count(content, "\n")+1, maxPreallocatedLines)
	s := &scanner{content: content, syntax: syntax, nodes: make([]node, 1, capacity), tokens: make([]token, 0, capacity)}
	s.nodes[0].rank = -1
	s.openNode(node{rank: documentRank})
	for ; s.offset < len(content); s.offset = s.lineEnd + 1 {
		s.lineStart = s.offset
		s.findLineEnd()
		s.scanLine()
	}
	return s
}

func (s *scanner) findLineEnd() {
	line, _, _ := strings.Cut(s.content[s.offset:], "\n")
	s.lineEnd = s.offset + len(line)
}

func (s *scanner) rest() string { return s.content[s.offset:s.lineEnd] }

func (s *scanner) skipSpaces() { s.offset = s.lineEnd - len(strings.TrimLeft(s.rest(), " \t\u00a0")) }

func (s *scanner) scanLine() {
	const tabWidth = 8
	s.skipSpaces()
	line, indentation := s.rest(), s.content[s.lineStart:s.offset]
	rank := ranksPerColumn * (len(indentation) + (tabWidth-1)*strings.Count(indentation, "\t"))
	key, _ := s.peekKey()
	switch {
	case line == "":
		return
	case line[0] == '#':
		s.scanCommentLine(rank + keyRank)
		return
	case hasIndicator(line, "---") || strings.HasPrefix(line, "```"):
		s.closeNodes(rank+documentRank, true)
		s.openNode(node{rank: rank + documentRank})
		s.offset += len("---")
	case s.syntax == tableSyntax && line[0] == '[' && len(s.brackets) == 0:
		header, _, _ := strings.Cut(strings.TrimLeft(line, "["), "]")
		s.closeNodes(tableRank, true)
		s.openNode(node{rank: tableRank, key: header})
		return
	case hasIndicator(line, "-"):
		s.closeNodes(rank+itemRank, false)
		for ; hasIndicator(s.rest(), "-"); s.skipSpaces() {
			s.openNode(node{rank: rank + itemRank + ranksPerColumn*(len(line)-len(s.rest()))})
			s.offset++
		}
	case key != "":
		s.closeNodes(rank+keyRank, !isQuote(line[0]))
	case s.syntax != yamlSyntax && (s.nodes[s.current].key == "" || s.nodes[s.current].value != "" || s.syntax == codeSyntax):
		// Otherwise a line without a key continues the previous value, however it is indented.
		s.closeNodes(rank+keyRank, false)
	}
	s.scanTokens(rank+keyRank, len(line))
}

// scanCommentLine closes no node, since a comment may have any indentation.
func (s *scanner) scanCommentLine(rank int) {
	const maxAncestors = 16 // keeps the time linear
	owner := s.current
	for steps := 0; steps < maxAncestors && s.nodes[owner].rank >= rank; steps++ {
		owner = s.nodes[owner].parent
	}
	s.tokens = append(s.tokens, token{start: s.offset, end: s.lineEnd, owner: owner})
}

func (s *scanner) openNode(opened node) {
	opened.parent, s.current = s.current, len(s.nodes)
	s.nodes = append(s.nodes, opened)
	if opened.isBracket {
		s.brackets = append(s.brackets, s.current)
	}
}

// closeNodes closes the nodes of at least minRank. It stops at a bracket, unless closesBrackets says that it was left open.
func (s *scanner) closeNodes(minRank int, closesBrackets bool) {
	for ; s.nodes[s.current].rank >= minRank; s.current = s.nodes[s.current].parent {
		if !s.nodes[s.current].isBracket {
			continue
		}
		if !closesBrackets {
			return
		}
		s.brackets = s.brackets[:len(s.brackets)-1]
	}
}

// scanTokens reads the rest of a line. lineRank and lineLength are those of the line without its indentation.
func (s *scanner) scanTokens(lineRank, lineLength int) {
	allowsKey := true
	for s.skipSpaces(); s.offset < s.lineEnd; s.skipSpaces() {
		rest := s.rest()
		if allowsKey && s.scanKey(lineRank+ranksPerColumn*max(lineLength-len(rest), 0)) {
			allowsKey = false
			continue
		}
		allowsKey = s.scanPunctuation(lineRank)
		if !allowsKey {
			s.scanValue()
		}
	}
}

// scanPunctuation reads a bracket or a comma, and reports whether there was one.
func (s *scanner) scanPunctuation(lineRank int) bool {
	character, innermost := s.content[s.offset], len(s.brackets)-1
	switch {
	case character == '{' || character == '[' || (character == '(' && s.syntax == codeSyntax):
		s.openNode(node{rank: lineRank, isBracket: true})
	case innermost < 0:
		return false
	case character == ',':
		s.current = s.brackets[innermost]
	case character == '}' || character == ']' || (character == ')' && s.syntax == codeSyntax):
		s.current, s.brackets = s.nodes[s.brackets[innermost]].parent, s.brackets[:innermost]
	default:
		return false
	}
	s.offset++
	return true
}

// hasIndicator reports whether text starts with indicator, followed by white space or nothing.
func hasIndicator(text, indicator string) bool {
	after, found := strings.CutPrefix(text, indicator)
	return found && (after == "" || after[0] == ' ' || after[0] == '\t')
}
