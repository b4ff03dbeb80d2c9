package markdown_test

import (
	"strings"
	"testing"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
	"github.com/rulegate/evaluate/engine/internal/parser"
	"github.com/rulegate/evaluate/engine/internal/parser/parsertest"
)

var asMarkdown = document.Options{Format: document.Markdown}

func TestMarkdown(t *testing.T) {
	content := "--- \na: '[x](no)'\n---\n![a](<b c>) [d][e] `[f](no)`\n\n[e]: g\\_&amp;h\n\n- ```json x\n  {}\n  ```\n~~~\nopen"
	parsertest.AssertResults(t, asMarkdown, content, `{"byte_order_mark": false, "fences": [`+
		`{"language": "json", "text": "{}\n", "unclosed": false}, {"language": "", "text": "open\n", "unclosed": true}], `+
		`"front_matter": {"opening": "--- ", "state": "closed", "text": "a: '[x](no)'\n"}, "line_count": 12, `+
		`"links": [{"target": "b c"}, {"target": "g_&h"}]}`)
}

func TestParseTimeout(t *testing.T) {
	lim := limits.Default()
	lim.ParseSeconds = 0
	if got := parsertest.FormatResult(strings.Repeat("[a]: b\n", 200_000), asMarkdown, lim); !strings.Contains(got,
		"limit: parse_seconds") {
		t.Errorf("got %.100s", got)
	}
}

// FuzzFrontMatter requires that front matter is the lines between the first two delimiters, and that links lie below it.
func FuzzFrontMatter(f *testing.F) {
	for _, seed := range []string{
		"---\na: '[b](c)'\n--- \n[d](e)\n---\n", "\ufeff---\t\r\n----\r\n---", "---\na: b\n",
		"\n---\n---\n",
	} {
		f.Add(seed)
	}
	isDelimiter := func(line string) bool { return strings.TrimRight(line, " \t\n") == "---" }
	f.Fuzz(func(t *testing.T, content string) {
		text := document.Decode([]byte(content))
		root, err := parser.Parse(text, asMarkdown, limits.Default())
		if err != nil {
			return
		}
		lines, state, block, above := strings.SplitAfter(text.Content, "\n"), "absent", "", 0
		for i := 0; isDelimiter(lines[0]) && i < len(lines) && state != "closed"; i++ {
			state = "unclosed"
			if i > 0 && isDelimiter(lines[i]) {
				state, block, above = "closed", strings.Join(lines[1:i], ""), i+1
			}
		}
		if got := root.Member("front_matter"); got.Member("state").Text != state || got.Member("text").Text != block {
			t.Errorf("got %s, expected %s and %q", got.Term(), state, block)
		}
		for _, link := range root.Member("links").Children {
			if int(link.Line) <= above || int(link.Line) > len(lines) {
				t.Errorf("a link is at line %d, and the body has lines %d to %d", link.Line, above+1, len(lines))
			}
		}
	})
}

func TestLinkTargetsAreDecodedOnce(t *testing.T) {
	root, err := parser.Parse(document.Decode(`[a](b\&amp;c) [d](&#065;&amp;lt;)`), asMarkdown, limits.Default())
	if err != nil {
		t.Fatal(err)
	}
	const expected = `[{"target": "b&amp;c"}, {"target": "A&lt;"}]`
	actual := root.Member("links").Term().String()
	if actual != expected {
		t.Errorf("got %s, expected %s", actual, expected)
	}
}
