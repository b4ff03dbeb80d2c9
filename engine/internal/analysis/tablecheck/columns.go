package tablecheck

import (
	"cmp"
	"strings"

	"github.com/rulegate/evaluate/engine/internal/base/message"
	"github.com/rulegate/evaluate/engine/internal/parser/table"
)

// columnSet is a set of column numbers.
type columnSet struct {
	// columns is sorted and has no duplicates.
	columns []int32
	// rank maps a column number to its 1-based index in columns, or to 0.
	rank []int32
}

func (s columnSet) contains(column int32) bool {
	return int(column) < len(s.rank) && s.rank[column] > 0
}

// selectColumns resolves selectors, each a name, a letter ($B) or a span ($B:$D).
// A selector that cannot be resolved is added to c.Unknown under field.
func (c *checker) selectColumns(field string, selectors []string) (set columnSet) {
	byName := map[string][]int32{}
	for i, name := range c.columnNames {
		name = message.NormalizeForComparison(name)
		byName[name] = append(byName[name], narrow[int32](i+1))
	}
	for _, selector := range selectors {
		left, right := parseSpan(selector)
		if left == 0 || int(left) > len(c.columnNames) {
			matches := byName[message.NormalizeForComparison(selector)]
			if len(matches) != 1 {
				c.addUnknownColumn(field, selector, matches)
				continue
			}
			left, right = matches[0], matches[0]
		}
		set.rank = append(set.rank, make([]int32, max(0, int(right)+1-len(set.rank)))...)
		for column := left; column <= right; column++ {
			set.rank[column] = 1
		}
	}
	for column, rank := range set.rank {
		if rank > 0 {
			set.columns = append(set.columns, narrow[int32](column))
			set.rank[column] = narrow[int32](len(set.columns))
		}
	}
	return set
}

func (c *checker) addUnknownColumn(field, name string, matches []int32) {
	unknown := UnknownName{
		Field: field, Name: name, Sheet: c.view.Name, Known: c.columnNames, HeaderBelowTitle: c.view.HeaderBelowTitle(),
	}
	if len(matches) == 0 {
		unknown.HeaderBelowTitle = cmp.Or(unknown.HeaderBelowTitle, c.view.FindLineWithName(name))
	}
	for _, column := range matches {
		unknown.Matches = append(unknown.Matches, table.FormatColumn(column))
	}
	c.Unknown = append(c.Unknown, unknown)
}

// parseSpan parses $B or $B:$D. It returns zeros for any other selector.
func parseSpan(selector string) (left, right int32) {
	from, to, isSpan := strings.Cut(selector, ":")
	if !isSpan {
		to = from
	}
	span, ok := table.ParseRange(from + ":" + to)
	if !ok || span.Bottom != table.Unbounded || from[0] != '$' || to[0] != '$' {
		return 0, 0
	}
	return span.Left, span.Right
}

// checkColumnNames reports the first difference between the header and c.Names.
func (c *checker) checkColumnNames() {
	actual, expected := c.columnNames, c.Names
	i := 0
	for i < min(len(actual), len(expected)) &&
		message.NormalizeForComparison(actual[i]) == message.NormalizeForComparison(expected[i]) {
		i++
	}
	violation := Violation{Cause: "name", Column: table.FormatColumn(narrow[int32](i + 1))}
	switch {
	case i == len(actual) && i == len(expected):
		return
	case i == len(actual):
		violation.Cause, violation.Other = "too-few-columns", expected[i]
	case i == len(expected):
		violation.Cause, violation.Value = "too-many-columns", actual[i]
	default:
		violation.Value, violation.Other = actual[i], expected[i]
	}
	headerRow := int32(1)
	if len(c.view.Header) > 0 {
		headerRow = c.view.Header[0].Number
	}
	c.addViolation(headerRow, 0, violation)
}
