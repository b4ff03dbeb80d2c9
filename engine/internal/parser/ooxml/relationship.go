package ooxml

import (
	"encoding/xml"
	"net/url"
	"path"
	"strings"
)

// Relationship is a link from one part to another.
type Relationship struct {
	ID string
	// Kind is the last segment of the type URI, such as "worksheet", which is the same in strict and transitional
	// files.
	Kind string
	// Target is the name of a part or, if External is true, a URL.
	Target   string
	External bool
}

// Relationships returns the relationships of part, in order. The part "" is the package itself.
func (p *Package) Relationships(part string) ([]Relationship, error) {
	dir, name := path.Split(part)
	relsPart := dir + "_rels/" + name + ".rels"
	if !p.Has(relsPart) {
		return nil, nil
	}
	var results []Relationship
	err := p.Walk(relsPart, func(token xml.Token) error {
		if element, ok := token.(xml.StartElement); ok && element.Name.Local == "Relationship" {
			related := Relationship{
				ID: Attribute(element, "Id"), Kind: path.Base(Attribute(element, "Type")),
				Target: Attribute(element, "Target"), External: Attribute(element, "TargetMode") == "External",
			}
			if !related.External {
				related.Target = p.resolveTarget(dir, related.Target)
			}
			results = append(results, related)
		}
		return nil
	})
	return results, err
}

func (p *Package) resolveTarget(dir, target string) string {
	target = strings.ReplaceAll(target, `\`, "/")
	if path.IsAbs(target) {
		dir = ""
	}
	part := path.Join("/", dir, target)[1:]
	if unescaped, err := url.PathUnescape(part); err == nil && !p.Has(part) {
		return unescaped
	}
	return part
}

// Main returns the name of the part that is the workbook or the document.
func (p *Package) Main() (string, error) {
	relationships, err := p.Relationships("")
	if err != nil {
		return "", err
	}
	for _, related := range relationships {
		if related.Kind == "officeDocument" && !related.External {
			return related.Target, nil
		}
	}
	return "", p.Damaged("it is a zip that names no main part")
}
