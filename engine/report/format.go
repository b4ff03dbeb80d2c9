package report

import (
	"io"
	"regexp"

	"github.com/rulegate/evaluate/engine/internal/base/message"
)

const (
	toolName   = "evaluate"
	bufferSize = 64 << 10
)

// format is one output format of a report.
type format struct {
	name      string
	write     writeFunc
	signature signature
}

type writeFunc func(r *Report, w io.Writer, color bool) error

// signature has the regular expressions that match the start and the end of a report that this package wrote.
type signature struct{ head, tail string }

// formats lists every output format. The first is the default.
var formats = []format{
	{"text", (*Report).WriteText, textSignature},
	{"json", ignoreColor((*Report).WriteJSON), jsonSignature},
	{"sarif", ignoreColor((*Report).WriteSARIF), sarifSignature},
	{"junit", ignoreColor((*Report).WriteJUnit), junitSignature},
	{"github", ignoreColor((*Report).WriteGitHub), githubSignature},
	{"html", ignoreColor((*Report).WriteHTML), htmlSignature},
}

func ignoreColor(write func(*Report, io.Writer) error) writeFunc {
	return func(r *Report, w io.Writer, _ bool) error { return write(r, w) }
}

// FormatNames returns the names that [Report.WriteFormat] accepts. The first is the default format.
func FormatNames() []string {
	names := make([]string, len(formats))
	for i, format := range formats {
		names[i] = format.name
	}
	return names
}

// WriteFormat writes the report in the format called name. Only the text format uses color.
func (r *Report) WriteFormat(w io.Writer, name string, color bool) error {
	for _, format := range formats {
		if format.name == name {
			return format.write(r, w, color)
		}
	}
	return message.NewUnknownNameError("format", name, FormatNames())
}

// IsReport reports whether content, which has size bytes, is a report that this package wrote, in any format.
// It reads only the start and the end. A report of another tool in the same format does not match.
func IsReport(content io.ReaderAt, size int64) (bool, error) {
	const windowBytes = 16 << 10
	head, err := io.ReadAll(io.NewSectionReader(content, 0, windowBytes))
	if err != nil {
		return false, err
	}
	tail, err := io.ReadAll(io.NewSectionReader(content, max(0, size-windowBytes), windowBytes))
	if err != nil {
		return false, err
	}
	for _, format := range formats {
		if format.signature.matches(head, tail) {
			return true, nil
		}
	}
	return false, nil
}

func (s signature) matches(head, tail []byte) bool {
	return regexp.MustCompile(`\A`+s.head).Match(head) && regexp.MustCompile(s.tail+`\s*\z`).Match(tail)
}
