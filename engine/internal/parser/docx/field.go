package docx

import "strings"

// field is text that Word computes. It consists of a code followed by its result.
type field struct {
	code string
	// isCodeComplete is true once the result has started.
	isCodeComplete bool
	// inCode is true inside the code of another field, and inContents in a table of contents.
	inCode, inContents bool
}

func (s *storyReader) innermostField() field {
	if len(s.fields) == 0 {
		return field{isCodeComplete: true}
	}
	return s.fields[len(s.fields)-1]
}

func (f field) hidesText() bool { return !f.isCodeComplete || f.inCode }

func (s *storyReader) beginField() {
	outer := s.innermostField()
	s.fields = append(s.fields, field{inCode: outer.hidesText(), inContents: outer.inContents})
}

func (s *storyReader) appendFieldCode(code string) {
	const maxCodeBytes = 64
	last := len(s.fields) - 1
	if last >= 0 && len(s.fields[last].code) < maxCodeBytes {
		s.fields[last].code = strings.TrimLeft(s.fields[last].code+code, " ")
	}
}

func (s *storyReader) endFieldCode() {
	if s.innermostField().isCodeComplete {
		return
	}
	current := &s.fields[len(s.fields)-1]
	name, _, _ := strings.Cut(strings.ToUpper(strings.ReplaceAll(current.code, `\`, " ")), " ")
	current.isCodeComplete = true
	current.inContents = current.inContents || name == "TOC"
	if s.asideDepth == 0 {
		s.addMark(&s.Fields, name)
	}
}

func (s *storyReader) endField() {
	s.endFieldCode()
	s.fields = s.fields[:max(len(s.fields)-1, 0)]
}
