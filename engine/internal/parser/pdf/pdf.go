// Package pdf reads PDF files with PDFium, which runs as WebAssembly without access to files or the network.
package pdf

import (
	"errors"
	"io"
	"maps"
	"strings"
	"time"

	"github.com/klippa-app/go-pdfium"
	pdferrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
)

// Document is a PDF.
type Document struct {
	// Locked is true if the file needs a password. The other fields are then empty.
	Locked bool
	Pages  []Page
	// Properties has the non-empty entries of the information dictionary, such as Author, and the descriptive XMP
	// metadata, such as xmp:creator.
	Properties map[string]string
}

// Page is one page.
type Page struct {
	// Width and Height are in points, as the page is shown.
	Width, Height float64
	// Text has "\n" between its lines.
	Text string
	// Garbled is true if the fonts have no Unicode mapping for much of Text.
	Garbled bool
	// Annotations has the authors and the texts of the page's comments.
	Annotations []string
}

// Read reads a whole file. Its error is a [*document.ReadError].
func Read(file *io.SectionReader, lim *limits.Limits) (*Document, error) {
	if file.Size() > int64(lim.PDFBytes) {
		return nil, document.NewReadError(document.TooLarge, document.Start,
			"the file is larger than %s (limit: pdf_bytes)", limits.FormatSize(lim.PDFBytes))
	}
	content := make([]byte, file.Size())
	if _, err := io.ReadFull(file, content); err != nil {
		return nil, newUnreadableError("the file cannot be read: %v", err)
	}
	const maxHeaderBytes = 1024 + len("%PDF")
	if !strings.Contains(string(content[:min(len(content), maxHeaderBytes)]), "%PDF") {
		return nil, newUnreadableError("the file is not in the PDF format, whatever its name says")
	}
	instance, stop, err := newInstance()
	if err != nil {
		return nil, newUnreadableError("the PDF reader does not start: %v", err)
	}
	defer stop()
	timer := time.AfterFunc(time.Duration(lim.PDFSeconds)*time.Second, stop)
	result, err := (&reader{Pdfium: instance, limits: lim}).readDocument(content)
	if !timer.Stop() {
		return nil, document.NewReadError(document.TooLarge, document.Start,
			"reading takes more than %d s (limit: pdf_seconds)", lim.PDFSeconds)
	}
	return result, err
}

func newUnreadableError(format string, args ...any) error {
	return document.NewReadError(document.Unreadable, document.Start, format, args...)
}

type reader struct {
	pdfium.Pdfium
	limits    *limits.Limits
	textBytes int
}

func (r *reader) readDocument(content []byte) (*Document, error) {
	opened, err := r.OpenDocument(&requests.OpenDocument{File: &content})
	if errors.Is(err, pdferrors.ErrPassword) || errors.Is(err, pdferrors.ErrSecurity) {
		return &Document{Locked: true}, nil
	}
	if err != nil {
		return nil, newUnreadableError("the PDF is damaged, as when a file is cut short")
	}
	count, err := r.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: opened.Document})
	if err != nil {
		return nil, newUnreadableError("the PDF is damaged: its pages cannot be counted")
	}
	result := &Document{}
	for index := range count.PageCount {
		page, err := r.readPage(requests.Page{ByIndex: &requests.PageByIndex{Document: opened.Document, Index: index}})
		if err != nil {
			return nil, document.NewReadError(document.Unreadable, document.NewPosition(index+1, 1),
				"page %d of the PDF is damaged, or needs more than %s of memory", index+1, limits.FormatSize(maxMemoryBytes))
		}
		r.textBytes += len(page.Text) + len(strings.Join(page.Annotations, ""))
		if r.textBytes > r.limits.TextBytes {
			return nil, document.NewReadError(document.TooLarge, document.Start,
				"the PDF has more than %s of text (limit: text_bytes)", limits.FormatSize(r.limits.TextBytes))
		}
		result.Pages = append(result.Pages, page)
	}
	result.Properties = parseXMPProperties(content)
	maps.Copy(result.Properties, r.readProperties(opened.Document))
	return result, nil
}

func (r *reader) readProperties(opened references.FPDF_DOCUMENT) map[string]string {
	metadata, err := r.GetMetaData(&requests.GetMetaData{Document: opened})
	if err != nil {
		return nil // PDFium returns an error if there is no dictionary
	}
	properties := map[string]string{}
	for _, entry := range metadata.Tags {
		if entry.Value != "" {
			properties[entry.Tag] = entry.Value
		}
	}
	return properties
}

func (r *reader) readPage(pageRef requests.Page) (Page, error) {
	size, err := r.GetPageSize(&requests.GetPageSize{Page: pageRef})
	if err != nil {
		return Page{}, err
	}
	loaded, err := r.FPDFText_LoadPage(&requests.FPDFText_LoadPage{Page: pageRef})
	if err != nil {
		return Page{}, err
	}
	chars, err := r.FPDFText_CountChars(&requests.FPDFText_CountChars{TextPage: loaded.TextPage})
	if err != nil {
		return Page{}, err
	}
	text, err := r.FPDFText_GetText(&requests.FPDFText_GetText{TextPage: loaded.TextPage, Count: chars.Count})
	if err != nil {
		return Page{}, err
	}
	// PDFium joins a word that a hyphen breaks across lines, and leaves U+FFFE there.
	page := Page{
		Width:  size.Width,
		Height: size.Height,
		Text:   strings.ReplaceAll(document.NormalizeNewlines(text.Text), "\ufffe", ""),
	}
	if page.Garbled, err = r.isGarbled(loaded.TextPage, chars.Count); err != nil {
		return Page{}, err
	}
	if page.Annotations, err = r.readAnnotations(pageRef); err != nil {
		return Page{}, err
	}
	_, err = r.FPDFText_ClosePage(&requests.FPDFText_ClosePage{TextPage: loaded.TextPage})
	return page, err
}

// isGarbled reports whether over a quarter of a sample of characters have no Unicode mapping. A few are normal in
// formulas.
func (r *reader) isGarbled(text references.FPDF_TEXTPAGE, chars int) (bool, error) {
	const maxSamples, oneIn = 64, 4
	samples, unmapped := min(chars, maxSamples), 0
	for i := range samples {
		char, err := r.FPDFText_HasUnicodeMapError(
			&requests.FPDFText_HasUnicodeMapError{TextPage: text, Index: i * chars / samples},
		)
		if err != nil {
			return false, err
		}
		if char.HasUnicodeMapError {
			unmapped++
		}
	}
	return unmapped*oneIn > samples, nil
}
