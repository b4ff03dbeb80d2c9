package redact

import (
	"slices"
	"sort"
	"strings"
)

// sensitivity says what is masked in and below a node.
type sensitivity uint8

const (
	public sensitivity = iota
	// ownScalars masks the node's scalars and list items, and not the values of nested keys.
	ownScalars
	// nestedScalars masks the values of nested keys too, except for descriptive keys.
	nestedScalars
	// allScalars has no exception for descriptive keys or placeholders.
	allScalars
	// allTokens masks keys too, since they are part of a multi-line scalar.
	allTokens
)

// span is a range of bytes that is secret.
type span struct {
	start, end int
	// isCredential is false for a value that is secret only because its file is private.
	isCredential bool
}

// detector finds the secrets of a scanned file.
type detector struct {
	*scanner
	patterns *patternSet
	spans    []span
}

// findSecrets returns the secret spans of content, which may overlap. In a private file every scalar is one.
func findSecrets(name, content string, isPrivate bool) []span {
	d := &detector{scanner: &scanner{content: content}, patterns: loadPatterns()}
	candidateLines := d.patterns.findCandidateLines(content)
	if isPrivate || len(candidateLines) > 0 {
		d.scanner = scan(content, detectSyntax(name))
		d.findInTokens(isPrivate)
		d.findAssignments(candidateLines)
	}
	for _, pattern := range d.patterns.Values {
		if prefix, _ := pattern.LiteralPrefix(); !strings.Contains(content, prefix) {
			continue // the regexp package would clear a table of the content's size before it found that out
		}
		for _, match := range pattern.FindAllStringSubmatchIndex(content, -1) {
			d.addCredential(match[2], match[3])
		}
	}
	return d.spans
}

func (d *detector) addCredential(start, end int) {
	if !d.patterns.Placeholder.MatchString(d.content[start:end]) {
		d.spans = append(d.spans, span{start, end, true})
	}
}

func (d *detector) findInTokens(isPrivate bool) {
	levels := d.computeSensitivities(nil)
	if anchors := d.findAliasedNodes(levels); len(anchors) > 0 {
		levels = d.computeSensitivities(anchors)
	}
	followsFlag := false
	for _, current := range d.tokens {
		text, level := d.content[current.start:current.end], levels[current.owner]
		switch {
		case current.isKey && level < allTokens:
		case level >= allScalars:
			d.spans = append(d.spans, span{current.start, current.end, true})
		case level > public || (followsFlag && !strings.HasPrefix(text, "-")):
			d.addCredential(current.start, current.end)
		case isPrivate:
			d.spans = append(d.spans, span{current.start, current.end, false})
		}
		followsFlag = strings.HasPrefix(text, "--") && !strings.ContainsAny(text, "= ") && classifyKey(text).isCredential
	}
}

// computeSensitivities returns the sensitivity of each node. The nodes in aliased are secret whatever their keys.
func (d *detector) computeSensitivities(aliased map[int]sensitivity) []sensitivity {
	inManifest, isCredentialPair := make([]bool, len(d.nodes)), make([]bool, len(d.nodes))
	for _, current := range d.nodes {
		switch key := classifyKey(current.key).normalized; {
		case key == d.patterns.Manifest.KindKey && slices.Contains(d.patterns.Manifest.Kinds, current.value):
			inManifest[current.parent] = true
		case slices.Contains(d.patterns.Pair.NameKeys, key) && len(current.value) < maxKeyBytes &&
			classifyKey(current.value).isCredential:
			isCredentialPair[current.parent] = true
		}
	}
	levels := make([]sensitivity, len(d.nodes))
	for i, current := range d.nodes {
		class, level := classifyKey(current.key), levels[current.parent]
		if current.key != "" && (level == ownScalars || (level == nestedScalars && class.isDescriptive)) {
			level = public
		}
		inManifest[i] = inManifest[i] || inManifest[current.parent]
		switch {
		case inManifest[current.parent] && slices.Contains(d.patterns.Manifest.DataKeys, class.normalized):
			level = max(level, allScalars)
		case class.isScalarOnly:
			level = max(level, ownScalars)
		case class.isCredential,
			isCredentialPair[current.parent] && slices.Contains(d.patterns.Pair.ValueKeys, class.normalized):
			level = max(level, nestedScalars)
		}
		level = max(level, aliased[i])
		if level > public && current.isText && !d.patterns.Placeholder.MatchString(current.value) {
			level = allTokens
		}
		levels[i] = level
	}
	return levels
}

// findAliasedNodes returns the nodes with a YAML anchor that a secret value refers to.
func (d *detector) findAliasedNodes(levels []sensitivity) map[int]sensitivity {
	anchors, aliased := map[string]int{}, map[int]sensitivity{}
	for _, current := range d.tokens {
		text := d.content[current.start:current.end]
		if name, isAnchor := strings.CutPrefix(text, "&"); isAnchor {
			anchors["*"+name] = current.owner
		} else if anchors[text] > 0 && levels[current.owner] > public {
			aliased[anchors[text]] = allScalars
		}
	}
	return aliased
}

// findAssignments finds the credentials that are assigned within a scalar, a comment or prose.
func (d *detector) findAssignments(candidateLines map[int]bool) {
	offset, lineIndex := 0, 0
	for line := range strings.Lines(d.content) {
		if candidateLines[lineIndex] {
			for _, pattern := range d.patterns.Assignments {
				d.addAssignedValues(offset, strings.TrimSuffix(line, "\n"), pattern.FindAllStringSubmatchIndex(line, -1))
			}
		}
		offset += len(line)
		lineIndex++
	}
}

func (d *detector) addAssignedValues(lineOffset int, line string, matches [][]int) {
	const maxValueBytes = 4096 // keeps the time linear in the length of the line
	for _, match := range matches {
		if !classifyKey(line[match[2]:match[3]]).isCredential {
			continue
		}
		groups := d.patterns.AssignedValue.FindStringSubmatchIndex(line[match[1]:min(len(line), match[1]+maxValueBytes)])
		for i := 2; i < len(groups); i += 2 {
			start, end := lineOffset+match[1]+groups[i], lineOffset+match[1]+groups[i+1]
			if groups[i] >= 0 && (d.syntax != codeSyntax || d.isInLiteral(start)) {
				d.addCredential(start, end)
			}
		}
	}
}

// isInLiteral reports whether offset is in a string, a number or a comment.
func (d *detector) isInLiteral(offset int) bool {
	index := sort.Search(len(d.tokens), func(i int) bool { return d.tokens[i].end > offset })
	return index < len(d.tokens) && d.tokens[index].start <= offset && !d.tokens[index].isKey
}
