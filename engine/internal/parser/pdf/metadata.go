package pdf

import (
	"bytes"
	"encoding/xml"
	"slices"
	"strings"

	"github.com/klippa-app/go-pdfium/requests"
)

func (r *reader) readAnnotations(page requests.Page) (texts []string, err error) {
	count, err := r.FPDFPage_GetAnnotCount(&requests.FPDFPage_GetAnnotCount{Page: page})
	if err != nil {
		return nil, err
	}
	size := 0
	for index := 0; index < count.Count && size <= r.limits.TextBytes; index++ {
		opened, err := r.FPDFPage_GetAnnot(&requests.FPDFPage_GetAnnot{Page: page, Index: index})
		if err != nil {
			continue // viewers skip an entry that is not an annotation
		}
		for _, key := range []string{"T", "Contents"} {
			entry, err := r.FPDFAnnot_GetStringValue(&requests.FPDFAnnot_GetStringValue{Annotation: opened.Annotation, Key: key})
			if err == nil && entry.Value != "" {
				texts = append(texts, entry.Value)
				size += len(entry.Value)
			}
		}
		if _, err := r.FPDFPage_CloseAnnot(&requests.FPDFPage_CloseAnnot{Annotation: opened.Annotation}); err != nil {
			return nil, err
		}
	}
	return texts, nil
}

// parseXMPProperties scans content for XMP packets, which are stored uncompressed. PDFium has no API for them.
func parseXMPProperties(content []byte) map[string]string {
	const end = "</rdf:RDF>"
	values := map[string][]string{}
	for packet := range bytes.SplitAfterSeq(content, []byte(end)) {
		if start := bytes.LastIndex(packet, []byte("<rdf:RDF")); start >= 0 && bytes.HasSuffix(packet, []byte(end)) {
			readXMP(packet[start:], values)
		}
	}
	properties := map[string]string{}
	for name, list := range values {
		properties["xmp:"+name] = strings.Join(list, "\n")
	}
	return properties
}

// readXMP adds the descriptive properties of packet to values, up to the first syntax error.
func readXMP(packet []byte, values map[string][]string) {
	add := func(property xml.Name, value string) {
		value = strings.TrimSpace(value)
		if value != "" && isDescriptive(property) {
			values[property.Local] = append(values[property.Local], value)
		}
	}
	const propertyDepth = 3 // below rdf:RDF and rdf:Description
	var property xml.Name
	decoder, depth := xml.NewDecoder(bytes.NewReader(packet)), 0
	for token, err := decoder.Token(); err == nil && depth < maxXMPDepth; token, err = decoder.Token() {
		switch token := token.(type) {
		case xml.StartElement:
			depth++
			if depth == propertyDepth {
				property = token.Name
			}
			for _, attribute := range token.Attr {
				add(attribute.Name, attribute.Value)
			}
		case xml.EndElement:
			depth--
		case xml.CharData:
			add(property, string(token))
		}
	}
}

const maxXMPDepth = 32

// isDescriptive reports whether a person writes property, unlike IDs, dates and thumbnails.
func isDescriptive(property xml.Name) bool {
	namespaces := []string{
		"http://purl.org/dc/elements/1.1/",
		"http://ns.adobe.com/pdf/1.3/",
		"http://ns.adobe.com/pdfx/1.3/",
	}
	return slices.Contains(namespaces, property.Space) && property.Local != "format" && property.Local != "date"
}
