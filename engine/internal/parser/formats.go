package parser

import (
	"path"
	"slices"
	"strings"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
	"github.com/rulegate/evaluate/engine/internal/parser/json"
	"github.com/rulegate/evaluate/engine/internal/parser/markdown"
	"github.com/rulegate/evaluate/engine/internal/parser/python"
	"github.com/rulegate/evaluate/engine/internal/parser/toml"
	"github.com/rulegate/evaluate/engine/internal/parser/xml"
	"github.com/rulegate/evaluate/engine/internal/parser/yaml"
)

// formatSpec describes one input format.
type formatSpec struct {
	name document.Format
	// extensions are in lower case and include the dot.
	extensions []string
	// isData is true for a format of structured values, and false for prose, code and markup.
	isData bool
	// isSourceCode is true if error messages never quote the input, so that they need no redaction.
	isSourceCode bool
	maxBytes     func(*limits.Limits) int
	parse        func(*document.Text, document.Options, *limits.Limits) (document.Node, error)
}

// formats has one row for each input format. The last row is the default.
var formats = []formatSpec{
	{
		name: document.YAML, extensions: []string{".yaml", ".yml"}, isData: true,
		maxBytes: func(l *limits.Limits) int { return l.YAMLBytes }, parse: yaml.Parse,
	},
	{
		name: document.JSON, extensions: []string{".json"}, isData: true,
		maxBytes: func(l *limits.Limits) int { return l.JSONBytes }, parse: json.Parse,
	},
	{
		name: document.TOML, extensions: []string{".toml"}, isData: true,
		maxBytes: func(l *limits.Limits) int { return l.TOMLBytes }, parse: toml.Parse,
	},
	{
		name: document.Markdown, extensions: []string{".md", ".markdown"},
		maxBytes: func(l *limits.Limits) int { return l.MarkdownBytes }, parse: markdown.Parse,
	},
	{
		name: document.Python, extensions: []string{".py"}, isSourceCode: true,
		maxBytes: func(l *limits.Limits) int { return l.PythonBytes }, parse: parsePython,
	},
	{
		name: document.XML, extensions: []string{".xml"},
		maxBytes: func(l *limits.Limits) int { return l.XMLBytes }, parse: xml.Parse,
	},
	{
		name:     document.PlainText,
		maxBytes: func(l *limits.Limits) int { return l.TextBytes }, parse: parsePlainText,
	},
}

// Formats returns the names of all input formats.
func Formats() []document.Format {
	names := make([]document.Format, len(formats))
	for i := range formats {
		names[i] = formats[i].name
	}
	return names
}

// DetectFormat returns the format for the extension of fileName, ignoring case. The default is plain text.
func DetectFormat(fileName string) document.Format {
	extension := strings.ToLower(path.Ext(fileName))
	for i := range formats {
		if slices.Contains(formats[i].extensions, extension) {
			return formats[i].name
		}
	}
	return document.PlainText
}

// IsData reports whether format contains structured values, as opposed to prose, code or markup.
func IsData(format document.Format) bool { return findFormat(format).isData }

// MaxBytes returns the size limit of a file in format.
func MaxBytes(format document.Format, lim *limits.Limits) int {
	return findFormat(format).maxBytes(lim)
}

// MaxBytesOfAnyFormat returns the largest size limit of all formats.
func MaxBytesOfAnyFormat(lim *limits.Limits) int {
	largest := 0
	for i := range formats {
		largest = max(largest, formats[i].maxBytes(lim))
	}
	return largest
}

// findFormat returns the row for name, or the row for plain text if name is unknown.
func findFormat(name document.Format) *formatSpec {
	for i := range formats {
		if formats[i].name == name {
			return &formats[i]
		}
	}
	return &formats[len(formats)-1]
}

func parsePython(text *document.Text, options document.Options, lim *limits.Limits) (document.Node, error) {
	return python.ParseSummary(text, options.Encoding, lim)
}

func parsePlainText(text *document.Text, options document.Options, _ *limits.Limits) (document.Node, error) {
	if err := text.CheckEncoding(options.Encoding); err != nil {
		return document.Node{}, err
	}
	if options.Paragraphs {
		return markdown.SplitPlainParagraphs(text.Content), nil
	}
	return document.NewString(document.Start, text.Content), nil
}
