package numeral_test

import (
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/cockroachdb/apd/v3"

	"github.com/rulegate/evaluate/engine/internal/analysis/numeral"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
)

func findNumerals(text string, skipped ...*regexp.Regexp) []numeral.Numeral {
	return numeral.Find(text, skipped, map[string]int{"%": -2, "万": 4, "million": 6})
}

func TestFind(t *testing.T) {
	for text, expected := range map[string]string{
		"１２．５％，３４５与−7":                                "12.5%|345|-7",
		"1,234,567.5 1,2345 1234,567 1,234,5678":      "1,234,567.5|1|2345|1234|567|1,234|5678",
		"1e-3 2.5×10^-3 3 × 10⁻⁴ 4e 5×10":             "1e-3|2.5×10^-3|3 × 10^-4|4|5|10",
		"5 % 6  % 7万元 8 Million 9 millionaires":       "5 %|6|7万|8 Million|9",
		"Q1 v1.1 m^2 m² s^-1.5 a_12,345 共12个":         "12",
		"1-2 a-3 4%-5 (6)-7 8万-9万 为-10 +11 1--2":      "1|2|3|4%|5|6|7|8万|9万|-10|+11|1|2",
		"[1,100] [-5,250.5) (0,100) [1,000] (1,200)":  "1|100|-5|250.5|0|100|1,000|1,200",
		".913, p<.05 r=-.5 (.25) ends.913 好.120 ...7": ".913|.05|-.5|.25|913|120|7",
		"100元-200元 20 ℃-30 ℃ 3天为-5度 1，-2，4 -6 ":       "100|200|20|30|3|-5|1|-2|4|-6",
		"at 8:30 or 12.5:37.5.":                       "12.5|37.5",
	} {
		var actual []string
		for _, n := range findNumerals(text, regexp.MustCompile(`\d{1,2}:\d\d`)) {
			actual = append(actual, n.Text)
		}
		if strings.Join(actual, "|") != expected {
			t.Errorf("%q: got %q, expected %s", text, actual, expected)
		}
	}
}

func roundsTo(t *testing.T, n numeral.Numeral, numbers ...string) bool {
	t.Helper()
	values, err := numeral.NewValues(numbers)
	if err != nil {
		t.Fatal(err)
	}
	matched, err := values.RoundTo(n, apd.New(1, -9), limits.Default())
	if err != nil {
		t.Fatal(err)
	}
	return matched
}

func TestRoundTo(t *testing.T) {
	for value, texts := range map[string][2]string{ // those that match, and those that do not
		"0.91347":                   {"0.91 0.913 .913 91.35% 9.1e-1 1", "0.92 91.34% -0.91"},
		"12345.6":                   {"12,346 1.23万 12345.6万 1.2×10^4", "12,300 1.24万"},
		"-0.032":                    {"3.2% -3.2%", "+3.2%"},
		"0.125000001":               {"0.12 0.13", "0.11"},
		"0.12500000100000000000001": {"0.13", "0.12"},
		"9007199254740993":          {"9007199254740993", "9007199254740992"},
		"1e400":                     {"1e400", "2e400 1e99999999999999999999"},
	} {
		for i, expected := range []bool{true, false} {
			for text := range strings.FieldsSeq(texts[i]) {
				actual := roundsTo(t, findNumerals(text)[0], "7e77", value, "-7e77")
				if actual != expected {
					t.Errorf("%s against %s: got %v", text, value, actual)
				}
			}
		}
	}
}

// matchesExactly is the reference implementation of RoundTo for one value, in rational arithmetic.
func matchesExactly(n numeral.Numeral, number string) bool {
	parseRat := func(text string) *big.Rat {
		r, _ := new(big.Rat).SetString(text)
		return r
	}
	_, fraction, _ := strings.Cut(n.Mantissa, ".")
	margin := new(big.Rat).Add(parseRat("5e-"+strconv.Itoa(len(fraction)+1)), parseRat("1e-9"))
	return slices.ContainsFunc(n.Powers, func(power int) bool {
		scaled := new(big.Rat).Quo(parseRat(number), parseRat("1e"+strconv.Itoa(power)))
		if !n.Signed {
			scaled.Abs(scaled)
		}
		return scaled.Abs(scaled.Sub(scaled, parseRat(n.Mantissa))).Cmp(margin) <= 0
	})
}

func FuzzRoundToMatchesRationalArithmetic(f *testing.F) {
	f.Add("91.35% 0.92 -1.23万 1,200.0", int64(91347), int8(-5))
	f.Add("0.12\n0.13 ±0 1×10⁻³", int64(125000001), int8(-9))
	f.Add("５ million 007 3e+2 1e9999", int64(-5), int8(6))
	f.Fuzz(func(t *testing.T, text string, coefficient int64, exponent int8) {
		number := strconv.FormatInt(coefficient, 10) + "e" + strconv.Itoa(int(exponent))
		lines := strings.Split(numeral.Normalize(text), "\n")
		for _, n := range findNumerals(text) {
			if !strings.Contains(lines[n.LinesAbove], n.Text) {
				t.Errorf("%q is not in line %d of %q", n.Text, n.LinesAbove+1, text)
			}
			actual := roundsTo(t, n, number)
			if len(n.ScaledValues(limits.Default())) == len(n.Powers) && actual != matchesExactly(n, number) {
				t.Errorf("%q against %s: got %v", n.Text, number, actual)
			}
		}
	})
}
