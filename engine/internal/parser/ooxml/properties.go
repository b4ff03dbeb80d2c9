package ooxml

import (
	"cmp"
	"encoding/xml"
	"strings"
)

// Property is a metadata entry, such as the creator of the file.
type Property struct {
	Name, Value string
}

// Properties returns the core, application and custom properties that have a value.
func (p *Package) Properties() ([]Property, error) {
	var results []Property
	for _, part := range p.Parts() {
		// Parts are selected by path, because one without a relationship can still reveal the author.
		if !strings.HasPrefix(part, "docprops/") || !strings.HasSuffix(part, ".xml") {
			continue
		}
		depth, name := 0, ""
		if err := p.Walk(part, func(token xml.Token) error {
			switch token := token.(type) {
			case xml.StartElement:
				depth++
				if depth == 2 {
					name = cmp.Or(Attribute(token, "name"), token.Name.Local)
				}
			case xml.EndElement:
				depth--
			case xml.CharData:
				value := strings.TrimSpace(string(token))
				if value != "" {
					results = append(results, Property{name, value})
				}
			}
			return nil
		}); err != nil {
			return nil, err
		}
	}
	return results, nil
}
