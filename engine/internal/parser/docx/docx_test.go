package docx

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"maps"
	"reflect"
	"strings"
	"testing"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
	"github.com/rulegate/evaluate/engine/internal/parser/archive/archivetest"
)

const namespaces = ` xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:m="http://purl.oclc.org/ooxml/officeDocument/math"
	xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" xmlns:pic="http://schemas.openxmlformats.org/drawingml/2006/picture">`

func buildDocx(t *testing.T, content string, other map[string]string) []byte {
	t.Helper()
	parts := map[string]string{
		"_rels/.rels": `<R><Relationship Type="x/officeDocument" Target="word/main.xml"/></R>`,
		"word/_rels/main.xml.rels": `<R><Relationship Type="x/styles" Target="styles.xml"/><Relationship Id="png" Target="a.png"/>
			<Relationship Id="svg" Target="a.svg"/><Relationship Id="far" Target="a.png" TargetMode="External"/></R>`,
		"word/a.png": "png", "word/a.svg": "svg",
		"word/main.xml": "<w:document" + namespaces + "<w:body>" + content + "</w:body></w:document>",
		"word/styles.xml": "<w:styles" + namespaces + `<w:docDefaults><w:rPrDefault><w:rPr><w:sz w:val="21"/></w:rPr></w:rPrDefault></w:docDefaults>
			<w:style w:type="paragraph" w:default="1" w:styleId="a"><w:rPr><w:sz w:val="24"/></w:rPr></w:style>
			<w:style w:styleId="2"><w:name w:val="heading 2"/></w:style><w:style w:styleId="a3"><w:basedOn w:val="2"/></w:style>
			<w:style w:styleId="11"><w:name w:val="toc 1"/></w:style><w:style w:styleId="c"><w:name w:val="Source Code"/></w:style>
			<w:style w:styleId="up"><w:basedOn w:val="up"/><w:rPr><w:vertAlign w:val="superscript"/></w:rPr></w:style></w:styles>`,
	}
	maps.Copy(parts, other)
	packed, err := archivetest.Pack("a.docx", parts)
	if err != nil {
		t.Fatal(err)
	}
	return packed
}

func readBytes(content []byte, lim *limits.Limits) (*Document, error) {
	return Read(io.NewSectionReader(bytes.NewReader(content), 0, int64(len(content))), lim)
}

func mustRead(t *testing.T, content string) *Document {
	t.Helper()
	file, err := readBytes(buildDocx(t, content, nil), limits.Default())
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func paragraphXML(content ...string) string { return "<w:p>" + strings.Join(content, "") + "</w:p>" }
func runXML(text string) string             { return "<w:r><w:t>" + text + "</w:t></w:r>" }
func styleXML(id string) string             { return `<w:pPr><w:pStyle w:val="` + id + `"/></w:pPr>` }

func fieldCharXML(kind string) string { return `<w:r><w:fldChar w:fldCharType="` + kind + `"/></w:r>` }

func fieldStartXML(code string) string {
	return fieldCharXML("begin") + "<w:r><w:instrText>" + code + "</w:instrText></w:r>"
}

func TestParagraphs(t *testing.T) {
	const isSuperscript = `<w:r><w:rPr><w:rStyle w:val="up"/></w:rPr><w:t>%s</w:t></w:r>`
	box := "<w:txbxContent>" + paragraphXML(runXML("box")) + "</w:txbxContent>"
	for name, test := range map[string]struct{ content, expected string }{
		"runs": {paragraphXML() + paragraphXML(runXML("11"), "<w:bookmarkStart/>", runXML("1.5")), "2 111.5|"},
		"superscript": {
			paragraphXML(runXML("10"), fmt.Sprintf(isSuperscript+isSuperscript, "-", "3"), runXML("m")),
			"1 10^-3m|",
		},
		"symbols": {paragraphXML(`<w:pPr><w:tabs><w:tab/></w:tabs></w:pPr><w:r><w:sym w:font="Symbol" w:char="F02D"/><w:t>1</w:t><w:tab/></w:r>`), "1 -1\t|"},
		"headings": {
			paragraphXML(styleXML("a3"), runXML("a")) + paragraphXML(styleXML("Heading1"),
				runXML("b")) + paragraphXML(`<w:pPr><w:pStyle w:val="2"/><w:outlineLvl w:val="9"/></w:pPr>`, runXML("c")),
			"1 a heading|2 b heading|3 c|",
		},
		"cells": {"<w:tbl><w:tr><w:tc>" + paragraphXML(runXML("a")) + "</w:tc></w:tr></w:tbl>" + paragraphXML(runXML("b")), "1 a cell|2 b|"},
		"equations": {paragraphXML(runXML("1"), "<m:oMath><m:r><m:t>2</m:t></m:r></m:oMath>", runXML("3"),
			"<w:r><w:object>"+box+"</w:object></w:r>"), "1 1 2 3 |"},
		"code": {paragraphXML(styleXML("c"), runXML("x = 1")), ""},
		"deleted": {paragraphXML("<w:del><w:r><w:delText>1</w:delText></w:r></w:del><w:moveFrom>", runXML("2"),
			"</w:moveFrom><w:ins>", runXML("3"), "</w:ins>"), "1 3|"},
		"fallback": {
			paragraphXML(runXML("a"), "<mc:AlternateContent><mc:Choice>", box, "</mc:Choice><mc:Choice>", box,
				"</mc:Choice><mc:Fallback>", box, "</mc:Fallback></mc:AlternateContent>", runXML("b")),
			"1 ab|2 box|",
		},
		"nested fields": {paragraphXML(fieldStartXML("IF "), fieldStartXML("PAGE"), fieldCharXML("separate"), runXML("1"),
			fieldCharXML("end"), fieldCharXML("separate"), runXML("2"), fieldCharXML("end")), "1 2|"},
		"endless field": {
			paragraphXML(fieldStartXML("REF"), runXML("a")) + paragraphXML(fieldCharXML("end"), runXML("b")),
			"2 b|",
		},
		"contents field": {paragraphXML(fieldStartXML(" TO"), `<w:r><w:instrText>C \o</w:instrText></w:r>`,
			fieldCharXML("separate"), runXML("a")) + paragraphXML(runXML("b")) + paragraphXML(fieldCharXML("end"),
			runXML("c")), "1 a toc|2 b toc|3 c|"},
		"contents block": {
			`<w:sdt><w:sdtPr><w:docPartObj><w:docPartGallery w:val="Table of Contents"/></w:docPartObj></w:sdtPr>` + paragraphXML(runXML("a")) + "</w:sdt>" + paragraphXML(runXML("b")) + paragraphXML(styleXML("11"), runXML("c")),
			"1 a toc|2 b|3 c toc|",
		},
	} {
		var got strings.Builder
		for _, each := range mustRead(t, test.content).Paragraphs {
			flag := func(is bool, name string) string { return map[bool]string{true: " " + name}[is] }
			fmt.Fprintf(&got, "%d %s%s|", each.Line, each.Marked,
				flag(each.Heading, "heading")+flag(each.Cell, "cell")+flag(each.TOC, "toc"))
		}
		if got.String() != test.expected {
			t.Errorf("%s: got %q, expected %q", name, &got, test.expected)
		}
	}
}

func TestPictures(t *testing.T) {
	hash := func(content string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(content))) }
	got := mustRead(t, paragraphXML(`<pic:pic><blip embed="png"><svgBlip embed="svg"/></blip></pic:pic>`)+
		paragraphXML(`<w:object><pic:pic><blip embed="png"/></pic:pic></w:object><blip embed="png"/>`)+paragraphXML(`<pic:pic><blip embed="far"/></pic:pic>`)).Pictures
	if expected := []Picture{{1, []string{hash("png"), hash("svg")}}, {3, nil}}; !reflect.DeepEqual(got, expected) {
		t.Errorf("got %v, expected %v", got, expected)
	}
}

func TestLayout(t *testing.T) {
	file := mustRead(t, paragraphXML(runXML("a b"))+paragraphXML(styleXML("2"), runXML("c"),
		`<w:r><w:rPr><w:sz w:val="9pt"/><w:rPrChange><w:rPr><w:sz w:val="2"/></w:rPr></w:rPrChange></w:rPr><w:t>字</w:t></w:r>`)+
		`<w:sectPr><w:pgMar w:top="-1440" w:left="2.5cm" w:right="NaN"/><w:sectPrChange><w:sectPr/></w:sectPrChange></w:sectPr>`)
	got := fmt.Sprintf("%v %.1f %d %v", file.Sizes, file.Sections[0].Margins["top"]+file.Sections[0].Margins["left"],
		len(file.Sections), file.Revisions)
	if expected := "map[9:1 10.5:1 12:2] 50.4 1 [{body 2 rPrChange} {body 2 sectPrChange}]"; got != expected ||
		len(file.Sections[0].Margins) != 2 {
		t.Errorf("got %s with %v, expected %s", got, file.Sections, expected)
	}
}

func TestReadErrors(t *testing.T) {
	whole := buildDocx(t, paragraphXML(runXML("a")), nil)
	for expected, content := range map[string][]byte{
		"cut short":        whole[:len(whole)/2],
		"not in the docx":  []byte("# Summary"),
		"has a password":   []byte("\xd0\xcf\x11\xe0"),
		"XML is not valid": buildDocx(t, "<w:p>", nil),
		"no Word document": buildDocx(t, "", map[string]string{"word/main.xml": "<workbook/>"}),
		"parse_seconds":    buildDocx(t, strings.Repeat(paragraphXML(), 3000), nil),
	} {
		_, err := readBytes(content, &limits.Limits{ArchiveBytes: limits.Mebibyte, ArchiveMembers: 99, Nesting: 99})
		if readErr, ok := errors.AsType[*document.ReadError](err); !ok || !strings.Contains(readErr.Message, expected) {
			t.Errorf("got %v, expected %q", err, expected)
		}
	}
}

func TestMisplacedElementsAreTolerated(t *testing.T) {
	names := strings.Fields("w:p w:r w:t w:pPr w:rPr w:sz w:sectPr w:pgMar pic:pic blip w:fldSimple w:instrText w:del mc:Choice w:style w:name w:styles w:rPrDefault")
	var content strings.Builder
	for _, a := range names {
		for _, b := range names {
			for _, c := range names {
				fmt.Fprintf(&content, "<%s><%s><%s>x</%[3]s><%[3]s/></%[2]s><%[3]s/></%[1]s>", a, b, c)
			}
		}
	}
	file, err := readBytes(buildDocx(t, content.String()+paragraphXML(runXML("last")),
		map[string]string{"word/styles.xml": "<w:styles" + namespaces + content.String() + "</w:styles>"}), limits.Default())
	if err != nil || file.Paragraphs[len(file.Paragraphs)-1].Text != "last" {
		t.Errorf("the last paragraph is lost (error: %v)", err)
	}
}
