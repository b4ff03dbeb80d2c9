package document

import (
	"cmp"
	"math/big"
	"strconv"
	"strings"

	"github.com/rulegate/evaluate/engine/internal/base/limits"
	"github.com/rulegate/evaluate/engine/internal/base/message"
)

// ParseNumber converts a literal that a format's grammar has accepted as a number to JSON syntax. It limits the digits
// and the exponent, because arithmetic on a huge number can take minutes and cannot be cancelled.
func ParseNumber(at Position, literal string, lim *limits.Limits) (Node, error) {
	signed := strings.TrimPrefix(strings.ReplaceAll(literal, "_", ""), "+")
	unsigned := strings.TrimPrefix(signed, "-")
	digits, exponent := unsigned, ""
	if e := strings.IndexAny(unsigned, "eE"); e >= 0 && !strings.HasPrefix(unsigned, "0x") {
		digits, exponent = unsigned[:e], unsigned[e:]
	}
	integer, fraction, hasPoint := strings.Cut(digits, ".")
	if len(integer)+len(fraction) > lim.NumberDigits {
		return Node{}, NewReadError(TooLarge, at, "a number has more than %d digits (limit: number_digits)", lim.NumberDigits)
	}
	if exponent != "" {
		power, err := strconv.Atoi(exponent[1:])
		if err != nil || power > lim.NumberExponent || power < -lim.NumberExponent {
			return Node{}, NewReadError(TooLarge, at,
				"the number %s has an exponent beyond ±%d (limit: number_exponent); quote it if it is text",
				message.Truncate(literal), lim.NumberExponent)
		}
	}
	number := Node{Position: at, Kind: Number, Text: signed}
	if integer != "" && integer[0] != '0' && (!hasPoint || fraction != "") {
		return number, nil
	}
	if prefixed, ok := new(big.Int).SetString(signed, 0); ok {
		number.Text = prefixed.String()
		return number, nil
	}
	integer = cmp.Or(strings.TrimLeft(integer, "0"), "0")
	if fraction != "" {
		fraction = "." + fraction
	}
	number.Text = signed[:len(signed)-len(unsigned)] + integer + fraction + exponent
	return number, nil
}

// NewNonFiniteError returns the error for a literal that is an infinity or a NaN.
func NewNonFiniteError(at Position, literal string) *ReadError {
	return NewReadError(Unreadable, at,
		"%s is not a finite number, so no rule can compare it; quote it if it is text", literal)
}
