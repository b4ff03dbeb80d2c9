// Package docx extracts the text, structure and layout of a Word file. Every error is a [*document.ReadError].
package docx

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/xml"
	"io"
	"slices"
	"time"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
	"github.com/rulegate/evaluate/engine/internal/parser/ooxml"
)

// Document is the content of a Word file. A line is the number of a body paragraph, counting empty paragraphs.
type Document struct {
	// Paragraphs are the non-blank paragraphs of the body, except code.
	Paragraphs []document.Paragraph
	// Asides has all other text: code, equations, field codes, deleted text, headers, footers, notes and comments.
	Asides []Mark
	// The Text of these marks is the name of a field, such as TOC, or of an element, such as ins.
	Fields, Comments, Revisions []Mark
	Pictures                    []Picture
	Sections                    []Section
	// Sizes maps a font size in points to the number of non-space characters in Paragraphs that have it.
	Sizes      map[float64]int
	Tracking   bool
	Properties []ooxml.Property
}

// Mark is a text and its location. Line is 1 in every part except the body.
type Mark struct {
	// Part is "body", "header", "footer", "footnotes", "endnotes" or "comments".
	Part string
	Line int
	Text string
}

// Picture is one picture of the body.
type Picture struct {
	Line int
	// Images has the SHA-256 of each embedded image: two for an SVG with its bitmap, and none for a linked file.
	Images []string
}

// Section is a range of pages with the same layout.
type Section struct {
	// Line is its last line.
	Line int
	// Margins maps "top", "right", "bottom" and "left" to millimetres, where the file sets them.
	Margins map[string]float64
}

const bodyPart = "body"

type reader struct {
	Document
	file       *ooxml.Package
	limits     *limits.Limits
	deadline   time.Time
	styleSheet styleSheet
	related    []ooxml.Relationship
}

// Read reads a whole file.
func Read(content *io.SectionReader, lim *limits.Limits) (*Document, error) {
	file, err := ooxml.Open("docx", content, lim)
	if err != nil {
		return nil, err
	}
	r := &reader{
		Sizes:    map[float64]int{},
		file:     file,
		limits:   lim,
		deadline: time.Now().Add(lim.ParseTimeout()),
	}
	main, err := file.Main()
	if err != nil {
		return nil, err
	}
	if r.related, err = file.Relationships(main); err != nil {
		return nil, err
	}
	if err := r.readParts(main); err != nil {
		return nil, err
	}
	if err := r.hashImages(); err != nil {
		return nil, err
	}
	// The paragraphs of a text box end before the paragraph that anchors it.
	slices.SortStableFunc(r.Paragraphs, func(a, b document.Paragraph) int { return a.Line - b.Line })
	r.Properties, err = file.Properties()
	return &r.Document, err
}

func (r *reader) readParts(main string) error {
	if err := r.walkRelated("styles", &r.styleSheet); err != nil {
		return err
	}
	text := &storyReader{reader: r, part: bodyPart}
	if err := r.walk(main, text); err != nil {
		return err
	}
	if !text.hasBody {
		return document.NewReadError(document.Unreadable, document.Start, "the file is an Office file, but no Word document")
	}
	for _, kind := range []string{"header", "footer", "footnotes", "endnotes", "comments"} {
		if err := r.walkRelated(kind, &storyReader{reader: r, part: kind}); err != nil {
			return err
		}
	}
	return r.walkRelated("settings", settingsReader{&r.Tracking})
}

// walkRelated walks each related part of kind. It skips missing parts, because some writers leave dangling
// relationships.
func (r *reader) walkRelated(kind string, target visitor) error {
	seen := map[string]bool{}
	for _, related := range r.related {
		if related.Kind == kind && !related.External && r.file.Has(related.Target) && !seen[related.Target] {
			seen[related.Target] = true
			if err := r.walk(related.Target, target); err != nil {
				return err
			}
		}
	}
	return nil
}

// hashImages replaces the relationship IDs in r.Pictures with the hashes of the images.
func (r *reader) hashImages() error {
	parts, hashes := map[string]string{}, map[string]string{}
	for _, related := range r.related {
		if !related.External && r.file.Has(related.Target) {
			parts[related.ID] = related.Target
		}
	}
	for i, picture := range r.Pictures {
		r.Pictures[i].Images = nil
		for _, id := range picture.Images {
			part, embedded := parts[id]
			if !embedded {
				continue
			}
			if hashes[part] == "" {
				digest := sha256.New()
				err := r.file.Read(part, func(image io.Reader) error {
					_, err := io.Copy(digest, image)
					return err
				})
				if err != nil {
					return err
				}
				hashes[part] = hex.EncodeToString(digest.Sum(nil))
			}
			r.Pictures[i].Images = append(r.Pictures[i].Images, hashes[part])
		}
	}
	return nil
}

type settingsReader struct{ tracking *bool }

func (s settingsReader) startElement(path elementPath, element xml.StartElement) bool {
	if path.hasSuffix("w:trackRevisions") {
		*s.tracking = !slices.Contains([]string{"0", "false", "off"}, readVal(element))
	}
	return true
}

func (settingsReader) handleText(elementPath, []byte) {}
func (settingsReader) endElement(elementPath)         {}
