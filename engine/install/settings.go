package install

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/parser"
)

// settingsFile is one of the user's settings files. It is edited as text, which preserves all other bytes.
type settingsFile struct {
	project *project
	name    string
	// text and originalText omit byteOrderMark, which may be "".
	text, originalText string
	byteOrderMark      string
	newline            string
}

// openSettingsFile reads name and checks its syntax. A missing file is empty.
// Each name is opened once, because a host may keep its hooks and its servers in one file.
func openSettingsFile(p *project, name string) (*settingsFile, error) {
	for _, file := range p.settingsFiles {
		if file.name == name {
			return file, nil
		}
	}
	content, _, err := p.readFile(name)
	if err != nil {
		return nil, err
	}
	if !utf8.Valid(content) {
		return nil, fmt.Errorf("%s is not in UTF-8, which the host requires; convert it", name)
	}
	text := strings.TrimPrefix(string(content), "\uFEFF")
	file := &settingsFile{
		project: p, name: name, text: text, originalText: text,
		byteOrderMark: string(content[:len(content)-len(text)]), newline: "\n",
	}
	p.settingsFiles = append(p.settingsFiles, file)
	if strings.Contains(text, "\r\n") {
		file.newline = "\r\n"
	}
	if file.isBlank() {
		return file, nil
	}
	return file, file.checkSyntax(text)
}

func (f *settingsFile) isBlank() bool { return strings.TrimSpace(f.text) == "" }

// checkSyntax returns an error if text is not valid in the format of the file.
func (f *settingsFile) checkSyntax(text string) error {
	options := document.Options{Format: parser.DetectFormat(f.name)}
	if _, err := parser.Parse(document.Decode([]byte(text)), options, f.project.snapshot.Limits); err != nil {
		return document.WithPath(f.name, err)
	}
	return nil
}

// save stages the edited text, or the removal of a file that the edits have emptied.
func (f *settingsFile) save() error {
	if f.text == f.originalText {
		return nil
	}
	isEmpty := f.isBlank() || strings.TrimSpace(f.text) == "{}"
	if isEmpty && !f.project.snapshot.Resolve(f.name).Link {
		f.project.stageRemoval(f.name)
		return nil
	}
	return f.project.stageWrite(f.name, []byte(f.byteOrderMark+f.text))
}
