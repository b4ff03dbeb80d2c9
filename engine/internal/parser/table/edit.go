package table

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/rulegate/evaluate/engine/internal/base/limits"
)

// Edit replaces the value of a non-blank cell. An empty Text clears the cell.
type Edit struct {
	Sheet string `json:"sheet"`
	Cell  string `json:"cell"`
	Text  string `json:"text"`
}

// cellTexts maps a row and column number to the cell's new text.
type cellTexts map[[2]int32]string

func indexEdits(edits []Edit, sheetName string) cellTexts {
	texts := cellTexts{}
	for _, edit := range edits {
		if edit.Sheet == sheetName {
			row, column := parseAddress(edit.Cell)
			texts[[2]int32{row, column}] = edit.Text
		}
	}
	return texts
}

// WithEdits returns a copy of b with edits applied.
func (b *Book) WithEdits(edits []Edit) *Book {
	edited := &Book{Sheets: slices.Clone(b.Sheets)}
	for i, sheet := range b.Sheets {
		if texts := indexEdits(edits, sheet.Name); len(texts) > 0 {
			edited.Sheets[i] = sheet.withTexts(texts)
		}
	}
	return edited
}

func (s *Sheet) withTexts(texts cellTexts) *Sheet {
	edited := *s
	edited.Cells, edited.Rows = make([]Cell, 0, len(s.Cells)), make([]Row, 0, len(s.Rows))
	var buffer strings.Builder
	buffer.WriteString(s.text)
	for _, row := range s.Rows {
		start := narrow[int32](len(edited.Cells))
		for _, cell := range s.RowCells(row) {
			text, isEdited := texts[[2]int32{cell.Row, cell.Column}]
			if isEdited && text == "" {
				continue
			}
			if isEdited {
				cell.Number, cell.start = parseNumber(text), narrow[uint32](buffer.Len())
				buffer.WriteString(text)
				cell.end = narrow[uint32](buffer.Len())
			}
			edited.Cells = append(edited.Cells, cell)
		}
		row.start, row.end = start, narrow[int32](len(edited.Cells))
		if row.end > row.start {
			edited.Rows = append(edited.Rows, row)
		}
	}
	edited.text = buffer.String()
	return &edited
}

// Rewrite returns the content of the table file with edits applied. It preserves the other cells, the formatting and
// the encoding.
func Rewrite(name string, file *io.SectionReader, edits []Edit, lim *limits.Limits) ([]byte, error) {
	book, err := Read(name, file, lim)
	if err != nil {
		return nil, err
	}
	for _, edit := range edits {
		sheet := book.Sheet(edit.Sheet)
		row, column := parseAddress(edit.Cell)
		if sheet == nil || column == 0 || sheet.At(row, column).IsBlank() {
			return nil, fmt.Errorf("sheet %q has no value in cell %q", edit.Sheet, edit.Cell)
		}
	}
	if DetectFormat(name) == "xlsx" {
		return rewriteXLSX(file, edits, lim)
	}
	original, err := io.ReadAll(io.NewSectionReader(file, 0, file.Size()))
	if err != nil {
		return nil, err
	}
	return encodeLike(original, book.Sheets[0].spliceFields(indexEdits(edits, "")))
}

// spliceFields returns the text of a CSV sheet with the fields in texts replaced.
func (s *Sheet) spliceFields(texts cellTexts) []byte {
	var spliced []byte
	var offset uint32
	for _, cell := range s.Cells {
		text, isEdited := texts[[2]int32{cell.Row, cell.Column}]
		if !isEdited {
			continue
		}
		if strings.ContainsAny(text, ",;\t\"\r\n") {
			text = `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
		}
		spliced = append(append(spliced, s.text[offset:cell.start]...), text...)
		offset = cell.end
	}
	return append(spliced, s.text[offset:]...)
}

// encodeLike converts UTF-8 text to the encoding of original, with its byte order mark.
func encodeLike(original, text []byte) ([]byte, error) {
	switch head := string(original[:min(len(original), utf8.UTFMax)]); {
	case strings.HasPrefix(head, "\xff\xfe"):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(text)
	case strings.HasPrefix(head, "\xfe\xff"):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().Bytes(text)
	case strings.HasPrefix(head, "\ufeff"):
		return unicode.UTF8BOM.NewEncoder().Bytes(text)
	case utf8.Valid(original):
		return text, nil
	default:
		return simplifiedchinese.GB18030.NewEncoder().Bytes(text)
	}
}
