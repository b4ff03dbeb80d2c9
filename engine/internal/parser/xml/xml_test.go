package xml_test

import (
	"strings"
	"testing"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
	"github.com/rulegate/evaluate/engine/internal/parser"
	"github.com/rulegate/evaluate/engine/internal/parser/parsertest"
)

var asXML = document.Options{Format: document.XML}

func TestXML(t *testing.T) {
	nested := func(depth int) string { return strings.Repeat("<a>", depth) + strings.Repeat("</a>", depth) }
	parsertest.AssertResults(t, asXML,
		`<?xml version="1.0" encoding="UTF-16"?><!-- x --><n:a n:b="&lt;">é<c/><![CDATA[<d>]]>&#33;</n:a>`+"\n",
		`{"attributes": {"b": "<"}, "children": [{"attributes": {}, "children": [], "name": "c", "text": ""}], "name": "a", "text": "é<d>!"}`,
		`<a n:b="1" b="2" m:b="3"/>`, `{"attributes": {"b": "2"}, `,
		" \n", "unreadable 1:1: not valid XML: there is no root element",
		"<a>\n<b>", "unreadable 2:4: not valid XML: the text ends before the root element does",
		"<a>\n<b c='", "unreadable 2:7: not valid XML: the text ends before the root element does",
		"<a/>\n <b/>", "unreadable 2:2: not valid XML: a second root element",
		"<a/>\n b", "unreadable 2:2: not valid XML: text stands outside the root element",
		"<a>\n <b c='1' c='2'/></a>", `unreadable 2:2: not valid XML: the attribute "c" is repeated`,
		"<a>\n</b>", "unreadable 2:5: not valid XML: element <a> closed by </b>",
		`<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>`, "unreadable 1:37: not valid XML: invalid character entity &b;",
		nested(200), `{"attributes"`, nested(201), "too-large 1:601: nested more than 200",
	)
}

func TestDeclaredEncoding(t *testing.T) {
	const element = `{"attributes": {}, "children": [], "name": "a", "text": "文"}`
	parsertest.AssertResults(t, asXML, "<?xml version='1.0' encoding='GB2312'?><a>\xce\xc4</a>", element)
	root, err := parser.Parse(document.NewText("<?xml version='1.0' encoding='GB2312'?><a>文</a>"), asXML, limits.Default())
	if err != nil || root.Term().String() != element {
		t.Errorf("a string gives %s, %v", root.Term(), err)
	}
}
