package document

import (
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/rulegate/evaluate/engine/internal/base/parallel"
)

// Encoding selects the encodings that a parser accepts.
type Encoding string

// The values of [Encoding].
const (
	// Unicode is UTF-8, or UTF-16 with a byte order mark.
	Unicode Encoding = ""
	// UTF8 rejects UTF-16, for files whose real consumer does.
	UTF8 Encoding = "utf-8"
	// Lossy accepts any bytes; those that are not UTF-8 become U+FFFD.
	Lossy Encoding = "lossy"
)

// Text is the decoded content of a file, without a byte order mark and with LF line endings.
type Text struct {
	Content string
	// Size is the file's length in bytes.
	Size int

	HasBOM, isUTF16 bool
	firstInvalid    *Position
	// undecoded is Content before invalid UTF-8 was replaced.
	undecoded string
	// isDecoded is true if the text came from a string and not from a file, so that no encoding declaration applies.
	isDecoded bool

	// SyntaxTrees caches, for each format, the parse that all readers of this text share.
	SyntaxTrees parallel.Memo[Format, any]

	indexLines sync.Once
	lineStarts []int
}

var lineEndings = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// NormalizeNewlines returns content with LF for every line ending.
func NormalizeNewlines(content string) string {
	if !strings.Contains(content, "\r") {
		return content
	}
	return lineEndings.Replace(content)
}

// Decode converts bytes to text. It cannot fail: [Text.CheckEncoding] reports whether the bytes were valid.
func Decode[Bytes []byte | string](raw Bytes) *Text {
	data := string(raw)
	text := &Text{
		Size:    len(data),
		HasBOM:  strings.HasPrefix(data, utf8BOM),
		isUTF16: hasUTF16BOM(data),
	}
	if text.HasBOM || text.isUTF16 {
		data, _, _ = transform.String(unicode.BOMOverride(transform.Nop), data) // invalid input becomes U+FFFD
	}
	text.undecoded = NormalizeNewlines(data)
	text.Content = text.undecoded
	if !utf8.ValidString(text.Content) {
		at := NewCursor(text.Content).Seek(findInvalidUTF8(text.Content))
		text.firstInvalid = &at
		text.Content = strings.ToValidUTF8(text.Content, "\uFFFD")
	}
	return text
}

// NewText is [Decode] for content that is already decoded, whatever encoding it declares.
func NewText(content string) *Text {
	text := Decode(content)
	text.isDecoded = true
	return text
}

func findInvalidUTF8(content string) int {
	for offset, r := range content {
		if r == utf8.RuneError && !strings.HasPrefix(content[offset:], "\uFFFD") {
			return offset
		}
	}
	return len(content)
}

// CheckEncoding returns a [*ReadError] if the file was not in the accepted encoding.
func (t *Text) CheckEncoding(accepted Encoding) error {
	switch {
	case t.firstInvalid != nil && accepted != Lossy:
		return NewReadError(Unreadable, *t.firstInvalid, "the file is not UTF-8 text")
	case t.isUTF16 && accepted == UTF8:
		return NewReadError(Unreadable, Start, "the file is UTF-16, not UTF-8")
	default:
		return nil
	}
}

// Line returns a line without its ending, or "" if there is no such line.
func (t *Text) Line(number int) string {
	t.indexLines.Do(func() {
		offset := 0
		for line := range strings.Lines(t.Content) {
			t.lineStarts = append(t.lineStarts, offset)
			offset += len(line)
		}
		t.lineStarts = append(t.lineStarts, offset)
	})
	if number < 1 || number >= len(t.lineStarts) {
		return ""
	}
	return strings.TrimSuffix(t.Content[t.lineStarts[number-1]:t.lineStarts[number]], "\n")
}
