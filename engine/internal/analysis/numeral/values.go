package numeral

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/cockroachdb/apd/v3"

	"github.com/rulegate/evaluate/engine/internal/base/limits"
)

// ScaledValues returns the mantissa scaled by each power. It omits the values that exceed lim.
func (n Numeral) ScaledValues(lim *limits.Limits) []*apd.Decimal {
	var scaledValues []*apd.Decimal
	for _, power := range n.Powers {
		if scaled, ok := n.scaleMantissa(power, lim); ok {
			scaledValues = append(scaledValues, scaled)
		}
	}
	return scaledValues
}

func (n Numeral) scaleMantissa(power int, lim *limits.Limits) (*apd.Decimal, bool) {
	if len(n.Mantissa) > lim.NumberDigits || max(power, -power) > lim.NumberExponent {
		return nil, false
	}
	scaled, _, err := apd.NewFromString(n.Mantissa + "e" + strconv.Itoa(power))
	return scaled, err == nil
}

// Values is a sorted list of numbers, in which a numeral is looked up in logarithmic time.
type Values []sortKey

// sortKey is compared as a float, and exactly only on a tie, since rounding never reverses an order.
type sortKey struct {
	approximate float64
	exact       string
}

// NewValues parses and sorts JSON numbers.
func NewValues(numbers []string) (Values, error) {
	values := make(Values, len(numbers))
	for i, number := range numbers {
		approximate, err := strconv.ParseFloat(number, 64)
		if errors.Is(err, strconv.ErrSyntax) {
			return nil, fmt.Errorf("%q is not a number", number)
		}
		values[i] = sortKey{approximate, number}
	}
	slices.SortFunc(values, compareKeys)
	return values, nil
}

// RoundTo reports whether a value is within half a unit of the numeral's last digit plus tolerance, at one of its
// powers. tolerance is in the mantissa's units. An unsigned numeral also matches the magnitude of a negative value.
func (v Values) RoundTo(n Numeral, tolerance *apd.Decimal, lim *limits.Limits) (bool, error) {
	exact := apd.MakeErrDecimal(&apd.BaseContext)
	for _, power := range n.Powers {
		if scaled, ok := n.scaleMantissa(power, lim); ok {
			var margin, low, high apd.Decimal
			exact.Mul(&margin, tolerance, apd.New(1, int32(power))) //nolint:gosec // a power with a reading is within the limits
			exact.Add(&margin, &margin, apd.New(5, scaled.Exponent-1))
			exact.Sub(&low, scaled, &margin)
			exact.Add(&high, scaled, &margin)
			if v.hasBetween(&low, &high) || !n.Signed && v.hasBetween(high.Neg(&high), low.Neg(&low)) {
				return true, exact.Err()
			}
		}
	}
	return false, exact.Err()
}

func (v Values) hasBetween(low, high *apd.Decimal) bool {
	first, _ := slices.BinarySearchFunc(v, newSortKey(low), compareKeys)
	return first < len(v) && compareKeys(v[first], newSortKey(high)) <= 0
}

func newSortKey(number *apd.Decimal) sortKey {
	approximate, _ := number.Float64() // infinite if out of range, which keeps the order
	return sortKey{approximate, number.String()}
}

func compareKeys(a, b sortKey) int {
	if a.approximate != b.approximate || a.exact == b.exact {
		return cmp.Compare(a.approximate, b.approximate)
	}
	var x, y apd.Decimal
	_, _, _ = x.SetString(a.exact) // both have been parsed as floats
	_, _, _ = y.SetString(b.exact)
	return x.Cmp(&y)
}
