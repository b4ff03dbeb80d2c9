package table

import (
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/rulegate/evaluate/engine/internal/base/limits"
	_ "github.com/rulegate/evaluate/engine/internal/testutil/seeded" // fixes the seed of property tests
)

func newSectionReader(content string) *io.SectionReader {
	return io.NewSectionReader(strings.NewReader(content), 0, int64(len(content)))
}

// formatBook formats a book as "sheet:A1@line=value ...", with texts in quotes, or returns the message of err.
func formatBook(book *Book, err error) string {
	if err != nil {
		return err.Error()
	}
	var parts []string
	for _, sheet := range book.Sheets {
		parts = append(parts, sheet.Name+":")
		for _, c := range sheet.Cells {
			location, value := FormatAddress(c.Row, c.Column), sheet.CellValue(c).String()
			if line := sheet.LineNumber(c.Row); line != c.Row {
				location += fmt.Sprint("@", line)
			}
			if !c.IsNumber() {
				value = strconv.Quote(value)
			}
			parts = append(parts, location+"="+value)
		}
	}
	return strings.Join(parts, " ")
}

func TestCSV(t *testing.T) {
	const notText = "the file is not text in UTF-8, GB18030, or UTF-16 with a byte order mark"
	for content, expected := range map[string]string{
		"":                                `:`,
		"a,,1\n\n \"\", \n2,":             `: A1="a" C1=1 A3="\"\"" A4=2`,
		"\"a\r\n\"\"b\"c,5\"\r\n\"7\"":    `: A1="a\n\"bc" B1="5\"" A2@3=7`,
		"\xca\xb1\xbc\xe4,1":              `: A1="时间" B1=1`,
		"\x84\x31\x95\x33\xca\xb1":        `: A1="时"`,
		"\xff\xfe\xf6\x65\t\x001\x00":     `: A1="时" B1=1`,
		"\xfe\xff\x65\xf6":                `: A1="时"`,
		"\ufeff\"sep=;\"\r\na,b;1":        `: A1@2="a,b" B1@2=1`,
		"\"a,b\";\"c\"\n1,5;2":            `: A1="a,b" B1="c" A2="1,5" B2=2`,
		"route\n1;2\n3;4":                 `: A1="route" A2="1;2" A3="3;4"`,
		"x; y,z\n1;2,3":                   `: A1="x; y" B1="z" A2="1;2" B2=3`,
		"Results; Q1\na,b\n1,2":           `: A1="Results; Q1" A2="a" B2="b" A3=1 B3=2`,
		"a\n\"b\nc":                       ":2:1: not valid CSV: a quote opens here and never closes",
		"a\ncaf\xe9,1":                    ":2:1: " + notText,
		"\ufeffa\n\xca\xcb":               ":2:1: " + notText,
		"a\x00,\x00":                      ":1:1: " + notText,
		"PK\x03\x04":                      ":1:1: the file is a workbook or an archive, not CSV text",
		strings.Repeat("too long,", 1000): ":1:1: the file is larger than 100 bytes (limit: text_bytes)",
	} {
		if got := formatBook(Read("a.csv", newSectionReader(content), &limits.Limits{TextBytes: 100})); got != expected {
			t.Errorf("%q gives\n%s, expected\n%s", content, got, expected)
		}
	}
}

func TestCSVRoundTrip(t *testing.T) {
	field := rapid.StringOfN(rapid.RuneFrom([]rune("a1 ,\"\n中.")), 0, 5, -1)
	rapid.Check(t, func(t *rapid.T) {
		records := rapid.SliceOfN(rapid.SliceOfN(field, 1, 4), 0, 6).Draw(t, "records")
		var text strings.Builder
		writer := csv.NewWriter(&text)
		writer.UseCRLF = rapid.Bool().Draw(t, "crlf")
		if err := writer.WriteAll(records); err != nil {
			t.Fatal(err)
		}
		book, err := Read("a.csv", newSectionReader(text.String()), limits.Default())
		if err != nil {
			t.Fatal(err)
		}
		for i, record := range records {
			for j, expected := range append(record, "") {
				if got := book.Sheets[0].At(narrow[int32](i+1), narrow[int32](j+1)).String(); got != strings.TrimSpace(expected) {
					t.Fatalf("record %d has %q in field %d, expected %q", i, got, j, expected)
				}
			}
		}
	})
}

func TestParseNumberMatchesStrconv(t *testing.T) {
	decimal := regexp.MustCompile(`^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$`)
	texts := rapid.OneOf(rapid.StringMatching(`[-+.eE_xp019]{0,6}`),
		rapid.StringMatching(`-?\d{0,12}\.?\d{0,12}(e-?\d{1,3})?`))
	rapid.Check(t, func(t *rapid.T) {
		for _, text := range rapid.SliceOfN(texts, 50, 50).Draw(t, "texts") {
			expected, err := strconv.ParseFloat(text, 64)
			if got := parseNumber(text); got != expected && !math.IsNaN(got) ||
				math.IsNaN(got) == (err == nil && decimal.MatchString(text)) {
				t.Fatalf("%q gives %v", text, got)
			}
		}
	})
}

func FuzzCSV(f *testing.F) {
	f.Add("sep=;\n\"a\"\"\";1\r\r\n\xca\xb1")
	f.Fuzz(func(t *testing.T, content string) {
		if book, err := Read("a.csv", newSectionReader(content), limits.Default()); err == nil &&
			!utf8.ValidString(book.Text()) {
			t.Errorf("%s is not UTF-8", formatBook(book, nil))
		}
	})
}
