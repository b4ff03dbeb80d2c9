package table

import (
	"bytes"
	"encoding/xml"
	"io"
	"strings"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
	"github.com/rulegate/evaluate/engine/internal/parser/ooxml"
)

// workbookReader is the state of reading one xlsx file.
type workbookReader struct {
	*ooxml.Package
	limits *limits.Limits
	// text is the buffer that the cells of all sheets refer to.
	text          strings.Builder
	sharedStrings []Cell
	// cellCount and byteCount are totals over all sheets. A shared string counts once for each use.
	cellCount, byteCount int
}

// sheetEntry is a worksheet's entry in the workbook.
type sheetEntry struct {
	name, part string
}

func readXLSX(file *io.SectionReader, lim *limits.Limits) (*Book, error) {
	pkg, err := ooxml.Open("xlsx", file, lim)
	if err != nil {
		return nil, err
	}
	w := &workbookReader{Package: pkg, limits: lim}
	entries, stringsPart, err := w.readIndex()
	if err == nil {
		err = w.precheckCellCount(entries)
	}
	if err == nil && w.Has(stringsPart) {
		err = w.readSharedStrings(stringsPart)
	}
	if err != nil {
		return nil, err
	}
	book := &Book{}
	for _, entry := range entries {
		sheet, err := w.readSheet(entry)
		if err != nil {
			return nil, err
		}
		book.Sheets = append(book.Sheets, sheet)
	}
	for _, sheet := range book.Sheets {
		sheet.text = w.text.String()
	}
	return book, nil
}

// readIndex returns the worksheets in order, without chart sheets, and the name of the shared strings part.
func (w *workbookReader) readIndex() (entries []sheetEntry, stringsPart string, err error) {
	main, err := w.Main()
	if err != nil {
		return nil, "", err
	}
	relationships, err := w.Relationships(main)
	if err != nil {
		return nil, "", err
	}
	byID := map[string]ooxml.Relationship{}
	for _, related := range relationships {
		byID[related.ID] = related
		if related.Kind == "sharedStrings" {
			stringsPart = related.Target
		}
	}
	names, parts := map[string]bool{}, map[string]bool{}
	err = w.Walk(main, func(token xml.Token) error {
		element, ok := token.(xml.StartElement)
		if !ok || element.Name.Local != "sheet" {
			return nil
		}
		name := unescape(ooxml.Attribute(element, "name"))
		related, ok := byID[ooxml.Attribute(element, "id")]
		switch part := strings.ToLower(related.Target); {
		case !ok:
			return w.Damaged("the sheet %q has no part", name)
		case names[name] || parts[part]:
			return w.Damaged("the sheet %q is listed twice", name)
		case related.Kind == "worksheet":
			entries = append(entries, sheetEntry{name, related.Target})
			names[name], parts[part] = true, true
		}
		return nil
	})
	if err == nil && len(entries) == 0 {
		err = w.Damaged("it has no worksheet")
	}
	return entries, stringsPart, err
}

// precheckCellCount rejects most workbooks with too many cells by counting tags, which is much faster than parsing.
func (w *workbookReader) precheckCellCount(entries []sheetEntry) error {
	size := 0
	for _, entry := range entries {
		size += w.Size(entry.part)
	}
	if size/len("<c><v>1</v></c>") <= w.limits.TableCells {
		return nil
	}
	var values valueCounter
	for _, entry := range entries {
		if err := w.Read(entry.part, func(content io.Reader) error {
			_, err := io.Copy(&values, content)
			return err
		}); err != nil {
			return err
		}
	}
	return w.checkLimits(int(values), 0)
}

// valueCounter counts the value elements in a sheet's XML. It misses a tag that spans two writes.
type valueCounter int

func (c *valueCounter) Write(content []byte) (int, error) {
	*c += valueCounter(bytes.Count(content, []byte("</v>")) - bytes.Count(content, []byte("<v></v>")))
	return len(content), nil
}

func (w *workbookReader) checkLimits(cellCount, byteCount int) error {
	switch {
	case cellCount > w.limits.TableCells:
		return document.NewReadError(document.TooLarge, document.Start,
			"the workbook has more than %d cells (limit: table_cells)", w.limits.TableCells)
	case byteCount > w.limits.ArchiveBytes:
		return document.NewReadError(document.TooLarge, document.Start,
			"the workbook's cells hold more than %s (limit: archive_bytes)", limits.FormatSize(w.limits.ArchiveBytes))
	default:
		return nil
	}
}

func (w *workbookReader) readSharedStrings(part string) error {
	var item richText
	return w.Walk(part, func(token xml.Token) error {
		item.handleToken(token)
		if end, ok := token.(xml.EndElement); ok && end.Name.Local == "si" {
			w.sharedStrings = append(w.sharedStrings, w.newTextCell(item.flush()))
		}
		return w.checkLimits(len(w.sharedStrings), 0)
	})
}

// newTextCell stores text, and returns a cell without an address.
func (w *workbookReader) newTextCell(text string) Cell {
	value, start := ParseValue(unescape(text)), w.text.Len()
	w.text.WriteString(value.Literal)
	return Cell{Number: value.Number, start: narrow[uint32](start), end: narrow[uint32](w.text.Len())}
}
