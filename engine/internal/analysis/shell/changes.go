package shell

import (
	"slices"
	"strings"
)

// changeSpec describes paths that a program changes.
type changeSpec struct {
	Op Op `yaml:"op"`
	// IsUncertain is set if the program applies Op only to some of the paths, or to some of their contents.
	IsUncertain bool `yaml:"uncertain"`

	// Operands is a key of operandSelectors, or "words" for every argument that could be a path.
	Operands string `yaml:"operands"`
	// Options lists options whose values are paths.
	Options string `yaml:"option"`
	// Default is the path if Operands and Options select none.
	Default string `yaml:"default"`
	// Prefix selects the words that start with it, and is not part of the path. Suffix is appended to each path.
	Prefix string `yaml:"prefix"`
	Suffix string `yaml:"suffix"`
	// DirOptions lists options that give the directory that the paths are relative to.
	DirOptions string `yaml:"directory"`

	// The change requires an option of If and an option of With, where those are set, and none of Unless.
	If     string `yaml:"if"`
	With   string `yaml:"with"`
	Unless string `yaml:"unless"`
}

// operandSelectors return a range of indexes, given the number of operands.
var operandSelectors = map[string]func(count int) (start, end int){
	"":        func(int) (int, int) { return 0, 0 },
	"all":     func(count int) (int, int) { return 0, count },
	"first":   func(int) (int, int) { return 0, 1 },
	"second":  func(int) (int, int) { return 1, 2 },
	"rest":    func(count int) (int, int) { return 1, count },
	"sources": func(count int) (int, int) { return 0, max(0, count-1) },
	"target":  func(count int) (int, int) { return max(1, count-1), count },
}

// recordChanges records the changes of spec that apply to args.
func (s *scope) recordChanges(spec *programSpec, args []string) {
	parsed := spec.parseArgs(args)
	for i := range spec.Changes {
		change := &spec.Changes[i]
		switch {
		case !change.isEnabled(parsed):
		case change.Operands == "words":
			s.recordPathArguments(change.Op, args)
		default:
			s.recordChange(spec, change, parsed)
		}
	}
}

func (s *scope) recordChange(spec *programSpec, change *changeSpec, parsed *arguments) {
	if change.DirOptions != "" {
		s = s.newSubshellIn(parsed.optionValue(strings.Fields(change.DirOptions)...))
	}
	for _, name := range change.selectPaths(parsed) {
		switch {
		case change.IsUncertain || change.Op == MaybeWrite:
			if !s.isProseOrCode(name) {
				s.recordWithIntent(MaybeWrite, change.Op, name)
			}
		case spec.Sources != nil && s.isDir(name):
			s.recordSources(spec.Sources, name, parsed)
		default:
			s.record(change.Op, name)
		}
	}
}

func (c *changeSpec) isEnabled(parsed *arguments) bool {
	return (c.If == "" || parsed.hasListedOption(c.If)) && (c.With == "" || parsed.hasListedOption(c.With)) &&
		!parsed.hasListedOption(c.Unless)
}

// selectPaths omits "-", which is standard input or output.
func (c *changeSpec) selectPaths(parsed *arguments) (names []string) {
	count := len(parsed.operands)
	start, end := operandSelectors[c.Operands](count)
	words := slices.Concat(parsed.operands[min(start, count):min(end, count)],
		parsed.optionValues(strings.Fields(c.Options)...))
	if len(words) == 0 {
		words = []string{c.Default}
	}
	for _, word := range words {
		name, hasPrefix := strings.CutPrefix(word, c.Prefix)
		if hasPrefix && name != "" && name != "-" {
			names = append(names, name+c.Suffix)
		}
	}
	return names
}
