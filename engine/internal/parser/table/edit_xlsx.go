package table

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"html"
	"io"
	"regexp"
	"strings"
	"sync"

	"github.com/rulegate/evaluate/engine/internal/base/limits"
	"github.com/rulegate/evaluate/engine/internal/parser/ooxml"
)

func rewriteXLSX(file *io.SectionReader, edits []Edit, lim *limits.Limits) ([]byte, error) {
	pkg, err := ooxml.Open("xlsx", file, lim)
	if err != nil {
		return nil, err
	}
	entries, _, err := (&workbookReader{Package: pkg, limits: lim}).readIndex()
	if err != nil {
		return nil, err
	}
	textsByPart := map[string]cellTexts{}
	for _, entry := range entries {
		textsByPart[ooxml.NormalizePartName(entry.part)] = indexEdits(edits, entry.name)
	}
	source, err := zip.NewReader(file, file.Size())
	if err != nil {
		return nil, err
	}
	var output bytes.Buffer
	target := zip.NewWriter(&output)
	for _, member := range source.File {
		if texts := textsByPart[ooxml.NormalizePartName(member.Name)]; len(texts) == 0 {
			err = target.Copy(member)
		} else {
			err = pkg.Read(member.Name, func(content io.Reader) error {
				return writeEditedSheet(target, member.Name, content, texts)
			})
		}
		if err != nil {
			return nil, err
		}
	}
	err = target.Close()
	return output.Bytes(), err
}

func writeEditedSheet(target *zip.Writer, part string, content io.Reader, texts cellTexts) error {
	source, err := io.ReadAll(content)
	if err != nil {
		return err
	}
	spliced, err := spliceCells(source, texts)
	if err != nil {
		return err
	}
	writer, err := target.Create(part)
	if err == nil {
		_, err = writer.Write(spliced)
	}
	return err
}

// spliceCells returns a worksheet's XML with the c elements in texts replaced.
func spliceCells(source []byte, texts cellTexts) (spliced []byte, err error) {
	decoder := xml.NewDecoder(bytes.NewReader(source))
	var copiedOffset int64
	var row, column int32
	for {
		start := decoder.InputOffset()
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return append(spliced, source[copiedOffset:]...), nil
		}
		if err != nil {
			return nil, err
		}
		element, _ := token.(xml.StartElement)
		row, column = advanceAddress(element, row, column)
		text, isEdited := texts[[2]int32{row, column}]
		if element.Name.Local != "c" || !isEdited {
			continue
		}
		if err := decoder.Skip(); err != nil {
			return nil, err
		}
		prefix := string(namespacePrefix().FindSubmatch(source[start:])[1])
		spliced = append(spliced, source[copiedOffset:start]...)
		spliced = append(spliced, formatCellElement(prefix, FormatAddress(row, column), text)...)
		copiedOffset = decoder.InputOffset()
	}
}

var namespacePrefix = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^<((?:[^\s:/>]+:)?)`) })

// advanceAddress returns the address after element. A row or cell without an address follows the previous one.
func advanceAddress(element xml.StartElement, row, column int32) (nextRow, nextColumn int32) {
	reference := ooxml.Attribute(element, "r")
	switch name := element.Name.Local; {
	case name != "row" && name != "c":
		return row, column
	case reference != "":
		return parseAddress(reference)
	case name == "row":
		return row + 1, 0
	default:
		return row, column + 1
	}
}

func formatCellElement(prefix, address, text string) string {
	template := `<%[1]sc r="%[2]s" t="inlineStr"><%[1]sis><%[1]st>%[3]s</%[1]st></%[1]sis></%[1]sc>`
	switch {
	case strings.TrimSpace(text) == "":
		template = `<%[1]sc r="%[2]s"/>`
	case ParseValue(text).IsNumber():
		template = `<%[1]sc r="%[2]s"><%[1]sv>%[3]s</%[1]sv></%[1]sc>`
	}
	return fmt.Sprintf(template, prefix, address, html.EscapeString(text))
}
