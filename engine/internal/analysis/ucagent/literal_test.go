package ucagent

import (
	"strings"
	"testing"
)

func TestParseOverrideValue(t *testing.T) {
	deep := strings.Repeat("[", 1000)
	for text, expected := range map[string]string{
		`False`:                     `false`,
		`false`:                     `"false"`,
		`None`:                      `null`,
		` -3 `:                      `-3`,
		`0x1_0`:                     `16`,
		`007`:                       `"007"`,
		`2.`:                        `2.0`,
		`1e999`:                     `"1e999"`,
		`1.2.3`:                     `"1.2.3"`,
		`'3'`:                       `"3"`,
		`"a\n"`:                     `"a\\n"`,
		`'`:                         `"'"`,
		``:                          `""`,
		`['a', "b\n", 'it\'s\d', ]`: `["a", "b\n", "it's\\d"]`,
		`('a')`:                     `"a"`,
		`('a',)`:                    `["a"]`,
		`{'a': 1, 'a': [True]}`:     `{"a": [true]}`,
		`{OUT}/x`:                   `"{OUT}/x"`,
		`[a, b]`:                    `"[a, b]"`,
		`[1 2]`:                     `"[1 2]"`,
		`[1] x`:                     `"[1] x"`,
		deep:                        `"` + deep + `"`,
	} {
		value := parseOverrideValue(text)
		actual := value.Term().String()
		if actual != expected {
			t.Errorf("parseOverrideValue(%q) = %s, expected %s", text, actual, expected)
		}
	}
}
