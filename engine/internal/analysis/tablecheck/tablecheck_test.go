package tablecheck

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/rulegate/evaluate/engine/internal/base/limits"
	"github.com/rulegate/evaluate/engine/internal/parser/table"
)

func generateCSV(rowCount int) string {
	var text strings.Builder
	text.WriteString("id,a,b,c,d,e,f,g,h,i\n")
	for i := range rowCount {
		fmt.Fprint(&text, i)
		for j := range 9 {
			fmt.Fprintf(&text, ",%d.%03d", (i+j)%1000, i*j%1000)
		}
		text.WriteByte('\n')
	}
	return text.String()
}

func readCSV(tb testing.TB, content string) *table.Book {
	tb.Helper()
	book, err := table.Read("a.csv", io.NewSectionReader(strings.NewReader(content), 0, int64(len(content))),
		limits.Default())
	if err != nil {
		tb.Fatal(err)
	}
	return book
}

func TestExpressionStopsAtCostLimit(t *testing.T) {
	spec := NewSpec()
	spec.Kind = "expr"
	spec.CEL = "[[row.a]].all(x, " + strings.Repeat("[x + x].all(x, ", 30) + "size(x) > 0" + strings.Repeat(")", 31)
	result, err := Check(t.Context(), &spec, map[string]*table.Book{"": readCSV(t, "a\ntext\ntext\n")})
	if err != nil || len(result.Violations) != 1 || result.Violations[0].Value != "it takes too many steps" {
		t.Errorf("got %+v, %v", result, err)
	}
}

func BenchmarkMillionCells(b *testing.B) {
	content := generateCSV(100_000)
	books := map[string]*table.Book{"": readCSV(b, content)}
	b.Run("read", func(b *testing.B) {
		for b.Loop() {
			readCSV(b, content)
		}
	})
	for _, name := range []string{
		"numeric", "range", "decimals", "sum", "unique", "expr row.a >= 0",
		"expr rows.map(r, r.a).all(a, a >= 0)",
	} {
		spec := NewSpec()
		spec.Kind, spec.CEL, _ = strings.Cut(name, " ")
		spec.Columns = []string{"$A:$J"}
		if name == "decimals" {
			spec.Max = 3
		}
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if result, err := Check(b.Context(), &spec, books); err != nil || len(result.Violations) > 0 {
					b.Fatal(result, err)
				}
			}
		})
	}
}
