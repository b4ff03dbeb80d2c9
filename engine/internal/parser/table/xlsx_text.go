package table

import (
	"encoding/xml"
	"strconv"
	"strings"
)

// richText joins the runs of a string, without its phonetic guide.
type richText struct {
	text            []byte
	inText, inGuide bool
}

func (r *richText) handleToken(token xml.Token) {
	switch token := token.(type) {
	case xml.StartElement:
		r.inText = token.Name.Local == "t"
		r.inGuide = r.inGuide || token.Name.Local == "rPh"
	case xml.EndElement:
		r.inText = false
		r.inGuide = r.inGuide && token.Name.Local != "rPh"
	case xml.CharData:
		if r.inText && !r.inGuide {
			r.text = append(r.text, token...)
		}
	}
}

func (r *richText) flush() string {
	text := string(r.text)
	r.text = r.text[:0]
	return text
}

// unescape decodes escapes such as _x000D_, which represent characters that XML cannot contain.
func unescape(text string) string {
	const digits = 4
	var decoded strings.Builder
	for {
		before, after, found := strings.Cut(text, "_x")
		if !found || len(after) <= digits {
			if decoded.Len() == 0 {
				return text
			}
			return decoded.String() + text
		}
		decoded.WriteString(before)
		if code, err := strconv.ParseUint(after[:digits], 16, 16); err == nil && after[digits] == '_' {
			decoded.WriteRune(rune(code))
			text = after[digits+1:]
		} else {
			decoded.WriteString("_x")
			text = after
		}
	}
}
