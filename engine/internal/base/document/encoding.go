package document

import (
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const utf8BOM = "\ufeff"

func hasUTF16BOM(raw string) bool {
	return strings.HasPrefix(raw, "\xff\xfe") || strings.HasPrefix(raw, "\xfe\xff")
}

// DecodeDetected decodes raw as UTF-16 if it has a byte order mark, else as UTF-8 if it is valid, else as GB18030.
// Line endings are preserved. invalidOffset is the offset in text of the first undecodable character or NUL, or -1.
func DecodeDetected(raw string) (text string, invalidOffset int) {
	text, mayBeInvalid := raw, true
	switch {
	case hasUTF16BOM(raw):
		// A decoder replaces invalid input with U+FFFD, and returns no error.
		text, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().String(raw)
	case utf8.ValidString(raw):
		mayBeInvalid = false
	case !strings.HasPrefix(raw, utf8BOM):
		text = DecodeUTF8OrGB18030(raw)
	}
	text = strings.TrimPrefix(text, utf8BOM)
	if mayBeInvalid {
		if offset := strings.IndexRune(text, utf8.RuneError); offset >= 0 {
			return text, offset
		}
	}
	return text, strings.IndexByte(text, 0)
}

// DecodeUTF8OrGB18030 returns raw if it is valid UTF-8, and otherwise decodes it as GB18030, the encoding of Chinese
// Windows. Invalid bytes become U+FFFD.
func DecodeUTF8OrGB18030(raw string) string {
	if utf8.ValidString(raw) {
		return raw
	}
	decoded, _ := simplifiedchinese.GB18030.NewDecoder().String(raw)
	return decoded
}

// NewBOMReader returns a reader that removes a byte order mark from input, and converts UTF-16 to UTF-8.
// Input without a byte order mark is unchanged.
func NewBOMReader(input io.Reader) io.Reader {
	return transform.NewReader(input, unicode.BOMOverride(transform.Nop))
}

// NewLossyUTF8Reader returns a reader that replaces invalid UTF-8 in input with U+FFFD. It keeps a byte order mark.
func NewLossyUTF8Reader(input io.Reader) io.Reader { return unicode.UTF8.NewDecoder().Reader(input) }
