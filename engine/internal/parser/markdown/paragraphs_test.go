package markdown_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
	"github.com/rulegate/evaluate/engine/internal/parser"
)

func parseParagraphs(content string, format document.Format) ([]document.Node, error) {
	root, err := parser.Parse(document.Decode([]byte(content)), document.Options{Format: format, Paragraphs: true},
		limits.Default())
	if err != nil {
		return nil, err
	}
	return root.Member("paragraphs").Children, nil
}

// formatParagraphs formats each paragraph as its line, the initials of its flags, and its marked text.
func formatParagraphs(t *testing.T, content string, format document.Format) string {
	t.Helper()
	paragraphs, err := parseParagraphs(content, format)
	if err != nil {
		t.Fatalf("%q: %v", content, err)
	}
	var lines []string
	for _, paragraph := range paragraphs {
		kinds := ""
		for _, kind := range []string{"heading", "cell", "toc"} {
			if paragraph.Member(kind).Text == "true" {
				kinds += kind[:1]
			}
		}
		lines = append(lines, fmt.Sprintf("%s%s:%s", paragraph.Member("line").Text, kinds, paragraph.Member("marked").Text))
	}
	return strings.Join(lines, "¦")
}

func TestMarkdownParagraphs(t *testing.T) {
	for _, c := range [][2]string{
		{"---\na: 1\n---\n# A\n\nb\nc\n\nD\n==\n", "4h:A¦6:b\nc¦9h:D"},
		{"\ufeffa\r\n\r\n> 1. b\r\n>    c\r\n", "1:a¦3:b\nc"},
		{"**91**.35\\% &amp; 10*20*30 `x$` `$y`", "1:91.35% & 10*20*30 x$ $y"},
		{"a\n\n```\n$ b\n```\n\n    c\n\nd $e$", "1:a¦9:d"},
		{"[a](http://b/1.5) ![image-123](c.png)<http://d>e", "1:a     e"},
		{"- [1.1 A](#a)\n- [b](#b) c", "1t:1.1 A¦2:b c"},
		{"T\n| a | b\\|c |\n|:-:|---|\n| 1 | $|x|$ 2 |\n3|**4**\n\ne", "1:T¦2c:a¦2c:b|c¦4c:1¦4c:  2¦5c:3¦5c:4¦7:e"},
		{"a | b\n", "1:a | b"},
		{"10<sup>-3</sup> a<br>b <!-- c -->", "1:10^-3 a b"},
		{"<table>\n<tr><td>1</td><td>$x$2</td>\n</table>\n\n<h2>A</h2>\n\n<!--\nb\n-->\n<pre>\nc\n</pre>", "2c:1¦2c: 2¦5h:A"},
		{"a $x=1.5$ b $ y $ c $2.5$ d $3\\% $ e \\(4\\)", "1:a  =1.5  b   c  2.5  d  3%  e  4"},
		{"a $x\n=1$ b\nc", "1:a  =1 \n  b\nc"},
		{"a\n$$\nx\n=\n\n- 1.5\n$$\nb", "1:a¦6: \n \nb"},
		{"\\[\n1.5\n\\]\n\n\\begin{align}\n2.5\n\\end{align}\n\n\\[1\\] a", "9:[1] a"},
		{"$1,200 and $3.5, or $5-$6, for $x$", "1:$1,200 and $3.5, or $5-$6, for"},
		{"成本$500，其中$x$为", "1:成本$500，其中 为"},
		{"Cost ($) 1.5 ($), 2$ or 3$, \\$4\\$", "1:Cost ($) 1.5 ($), 2$ or 3$, $4$"},
		{"$a 1.5\n\nb$ $$ 2.5\n\n$$", "1:$a 1.5¦3:b $ 2.5¦5:$$"},
	} {
		if got := formatParagraphs(t, c[0], document.Markdown); got != c[1] {
			t.Errorf("%q:\ngot  %q\nwant %q", c[0], got, c[1])
		}
	}
}

func TestEachLineOfPlainTextIsAParagraph(t *testing.T) {
	if got, expected := formatParagraphs(t, "    a *b*\n\nc $1.5$ d\n", document.PlainText),
		"1:a *b*¦3:c  1.5  d"; got != expected {
		t.Errorf("got %q, expected %q", got, expected)
	}
}

func FuzzParagraphLinesAreInRange(f *testing.F) {
	for _, seed := range []string{
		"a $x$\n$$\n\n$$", "|a|\n|-|\n|`b\nc`|", "<p\n>a<sup>", "\\", "$\\$", "> <!--\n> a",
		"\\[\\]\\(", "*1*2",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		paragraphs, _ := parseParagraphs(content, document.Markdown) // the input may exceed a limit
		lines := strings.Count(document.Decode([]byte(content)).Content, "\n") + 1
		for _, paragraph := range paragraphs {
			text := paragraph.Member("text").Text
			if strings.TrimSpace(text) == "" || paragraph.Line < 1 || int(paragraph.Line)+strings.Count(text, "\n") > lines {
				t.Errorf("%q has %q at line %d", content, text, paragraph.Line)
			}
		}
	})
}
