package table

import (
	"math"
	"strconv"
	"strings"

	"github.com/rulegate/evaluate/engine/internal/base/message"
)

// Value is the content of a cell: a number, a text, or blank.
type Value struct {
	// Number is NaN for a text or a blank.
	Number float64
	// Literal is the source text, trimmed. It is empty for a numeric cell of a workbook.
	Literal string
}

// ParseValue returns the value of a cell that contains text.
func ParseValue(text string) Value {
	text = strings.TrimSpace(text)
	return Value{parseNumber(text), text}
}

// NewBlank returns the value of a blank cell.
func NewBlank() Value { return Value{Number: math.NaN()} }

// IsNumber reports whether c contains a number.
func (c Cell) IsNumber() bool { return !math.IsNaN(c.Number) }

// CellValue returns the value of c, which must be a cell of s.
func (s *Sheet) CellValue(c Cell) Value { return Value{c.Number, s.cellText(c)} }

func (s *Sheet) cellText(c Cell) string {
	text := s.text[c.start:c.end]
	if s.isQuoted {
		text = unquote(text)
	}
	return strings.TrimSpace(text)
}

// IsNumber reports whether the value is a finite number.
func (v Value) IsNumber() bool { return !math.IsNaN(v.Number) }

// IsBlank reports whether there is no value.
func (v Value) IsBlank() bool { return v.Literal == "" && !v.IsNumber() }

// String returns the literal of v, or the shortest form of a workbook's number.
func (v Value) String() string {
	if v.Literal != "" || !v.IsNumber() {
		return v.Literal
	}
	magnitude := math.Abs(v.Number)
	if magnitude != 0 && (magnitude < 1e-6 || magnitude >= 1e21) {
		return strconv.FormatFloat(v.Number, 'g', -1, 64)
	}
	return strconv.FormatFloat(v.Number, 'f', -1, 64)
}

// Key is a comparable form of a [Value]: equal values have equal keys.
type Key struct {
	Number float64
	Text   string
}

// MaxExactInteger is the magnitude from which a float64 cannot represent every integer.
const MaxExactInteger = 1 << 53

// exactKey returns a key that compares numbers by value, and texts byte by byte.
func (v Value) exactKey() Key {
	if !v.IsNumber() {
		return Key{math.Inf(1), v.Literal}
	}
	// Serial numbers of 17 digits and more differ, though they round to one float64.
	magnitude := math.Abs(v.Number)
	if magnitude >= MaxExactInteger && !strings.ContainsAny(v.Literal, ".eE") {
		digits := strings.TrimLeft(v.Literal, "+-0")
		if digits != strconv.FormatFloat(magnitude, 'f', 0, 64) {
			return Key{v.Number, digits}
		}
	}
	return Key{Number: v.Number}
}

// NormalizedKey returns a key that compares numbers by value, and texts by [message.NormalizeForComparison].
func (v Value) NormalizedKey() Key {
	key := v.exactKey()
	if !v.IsNumber() && strings.ContainsFunc(key.Text, func(r rune) bool { return r <= ' ' || r > '~' }) {
		key.Text = message.NormalizeForComparison(key.Text)
	}
	return key
}

// parseNumber returns the value of a finite decimal literal, or NaN for any other text.
func parseNumber(text string) float64 {
	var mantissa, scale uint64 = 0, 0
	i, digits := 0, 0
	if text != "" && (text[0] == '-' || text[0] == '+') {
		i++
	}
	for ; i < len(text); i++ {
		if digit := text[i] - '0'; digit <= 9 {
			mantissa = mantissa*10 + uint64(digit)
			scale *= 10
			digits++
		} else if text[i] == '.' && scale == 0 {
			scale = 1
		} else {
			break
		}
	}
	const maxExactDigits = 15 // both integers are then exact, so their quotient is correctly rounded
	switch rest := text[i:]; {
	case digits == 0:
	case rest == "" && digits <= maxExactDigits:
		number := float64(mantissa) / float64(max(scale, 1))
		if text[0] == '-' {
			return -number
		}
		return number
	case rest == "" || (rest[0] == 'e' || rest[0] == 'E') && !strings.Contains(rest, "_"):
		if number, err := strconv.ParseFloat(text, 64); err == nil {
			return number
		}
	}
	return math.NaN()
}
