package document

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// Position is a line and a column, both 1-based. Columns count characters.
type Position struct {
	Line, Column int32
}

// Start is the first position of a text. Errors that have no better position use it.
var Start = Position{Line: 1, Column: 1}

// NewPosition returns the position of line and column.
func NewPosition(line, column int) Position {
	return Position{Line: int32(line), Column: int32(column)} //nolint:gosec // no size limit can be raised to 2 GiB
}

// Location is a position in a file.
type Location struct {
	Path string
	Position
}

func (l Location) String() string { return fmt.Sprintf("%s:%d:%d", l.Path, l.Line, l.Column) }

// Cursor converts byte offsets to positions. The total time is linear if the offsets are ascending.
type Cursor struct {
	Content  string
	Offset   int
	Position Position
}

// NewCursor returns a cursor at the start of content.
func NewCursor(content string) *Cursor { return &Cursor{Content: content, Position: Start} }

// Seek returns the position of a byte offset.
func (c *Cursor) Seek(offset int) Position {
	offset = min(max(offset, 0), len(c.Content))
	if offset < c.Offset {
		c.Offset, c.Position = 0, Start
	}
	skipped := c.Content[c.Offset:offset]
	line, column := int(c.Position.Line), int(c.Position.Column)
	if lastNewline := strings.LastIndexByte(skipped, '\n'); lastNewline >= 0 {
		line += strings.Count(skipped, "\n")
		column = 1
		skipped = skipped[lastNewline+1:]
	}
	c.Offset, c.Position = offset, NewPosition(line, column+utf8.RuneCountInString(skipped))
	return c.Position
}
