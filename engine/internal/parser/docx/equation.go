package docx

import (
	"slices"

	"github.com/rulegate/evaluate/engine/internal/base/document"
)

// startEquationElement starts an equation's linear text, or appends the operator that an element stands for.
func (s *storyReader) startEquationElement(path elementPath) {
	switch path.name() {
	case "m:oMath":
		s.equation.Reset()
	case "m:sup":
		s.writeEquationText("^")
	case "m:sub":
		s.writeEquationText("_")
	case "m:f", "m:rad", "m:nary", "m:d", "m:m", "m:eqArr":
		s.writeEquationText("(")
	}
}

func (s *storyReader) writeEquationText(text string) { s.equation.WriteString(text) }

// endEquation appends a simple inline equation to the marked text of its paragraph.
func (s *storyReader) endEquation(path elementPath) {
	isRunningText := s.part == bodyPart && len(s.open) > 0 && s.asideDepth == len(path)
	if !isRunningText || slices.Contains(path, "m:oMathPara") {
		return
	}
	if simplified := document.SimplifyEquation(s.equation.String()); simplified != "" {
		s.currentParagraph().marked.WriteString(simplified + " ")
	}
}
