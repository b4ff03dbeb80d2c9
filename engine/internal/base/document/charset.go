package document

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"

	"github.com/rulegate/evaluate/engine/internal/base/message"
)

// DecodeDeclared returns the content of a format whose files may declare their encoding. The first group of
// declaration matches the name of the encoding. A byte order mark takes precedence over a declaration.
func (t *Text) DecodeDeclared(declaration *regexp.Regexp, accepted Encoding) (string, error) {
	var match []string
	if !t.HasBOM && !t.isUTF16 && !t.isDecoded {
		match = declaration.FindStringSubmatch(t.Content)
	}
	if match == nil {
		return t.Content, t.CheckEncoding(accepted)
	}
	name := match[1]
	charset := charsets()[normalizeCharsetName(name)]
	if charset == nil {
		if t.firstInvalid != nil && accepted != Lossy && !strings.HasPrefix(normalizeCharsetName(name), "utf8") {
			return "", NewReadError(Unreadable, *t.firstInvalid,
				"the file is not UTF-8 text, and cannot be read as %s, which it declares", message.Quote(name))
		}
		return t.Content, t.CheckEncoding(accepted)
	}
	content, _ := charset.NewDecoder().String(t.undecoded) // invalid input becomes U+FFFD
	invalidOffset := strings.IndexRune(content, utf8.RuneError)
	if invalidOffset >= 0 && accepted != Lossy {
		return "", NewReadError(Unreadable, NewCursor(content).Seek(invalidOffset),
			"the file is not text in %s, which it declares", message.Quote(name))
	}
	return content, nil
}

func normalizeCharsetName(name string) string {
	return strings.NewReplacer(
		"-", "", "_", "", " ", "", "ibm code page", "cp", "windows code page", "cp", "windows", "cp",
	).Replace(strings.ToLower(name))
}

// charsets maps normalized names to encodings. The indexes of x/text lack Python's aliases, and would be initialized
// at every start-up.
var charsets = sync.OnceValue(func() map[string]encoding.Encoding {
	byName := map[string]encoding.Encoding{
		"latin": charmap.ISO8859_1, "latin1": charmap.ISO8859_1, "latin2": charmap.ISO8859_2, "latin9": charmap.ISO8859_15,
		"macroman": charmap.Macintosh, "gb2312": simplifiedchinese.GBK, "cp936": simplifiedchinese.GBK,
		"cp950": traditionalchinese.Big5, "sjis": japanese.ShiftJIS, "cp932": japanese.ShiftJIS, "cp949": korean.EUCKR,
	}
	for _, charset := range slices.Concat(charmap.All, simplifiedchinese.All, traditionalchinese.All, japanese.All, korean.All) {
		byName[normalizeCharsetName(fmt.Sprint(charset))] = charset
	}
	return byName
})
