package shell

import (
	"errors"
	"strings"
)

// AnalyzePatch adds the effects of a patch in the format of the apply_patch tool.
func (a *Analyzer) AnalyzePatch(text string) { a.newScope().recordApplyPatch(text) }

func (s *scope) recordApplyPatch(text string) {
	hasBegun, updatedPath := false, ""
	for line := range strings.Lines(text) {
		// Within an update, a leading space marks a context line. Elsewhere it is ignored.
		if updatedPath == "" {
			line = strings.TrimSpace(line)
		}
		if !hasBegun {
			hasBegun = line == "*** Begin Patch"
			continue
		}
		header, name, _ := strings.Cut(line, ":")
		name = strings.TrimSpace(name)
		switch header {
		case "*** Add File":
			s.record(Write, name)
			updatedPath = ""
		case "*** Delete File":
			s.record(Remove, name)
			updatedPath = ""
		case "*** Update File":
			s.record(Write, name)
			updatedPath = name
		case "*** Move to":
			s.record(Remove, updatedPath)
			s.record(Write, name)
		}
	}
	if !hasBegun {
		s.setError(errors.New(`the patch has no line "*** Begin Patch"`))
	}
}
