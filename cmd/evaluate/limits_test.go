package main

import (
	"bytes"
	"cmp"
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

var defaultLimits = flag.Bool("default-limits", false, "exceed each default limit instead of a lowered one")

const mebibyte = 1 << 20

// limitCase is an action that exceeds one limit.
type limitCase struct {
	key                        string
	loweredLimit, defaultLimit int
	// file is the input file. Its content is content(limit + 1).
	file    string
	content contentFunc
	// rules is the Rego source of the action.
	rules string
}

// contentFunc generates the content of a file of size n, in the unit of a limit.
type contentFunc func(n int) string

func formatAnswerRule(expression string) string { return `answer := {"it": ` + expression + "}" }

func formatRunRules(script string) string {
	return fmt.Sprintf(`runs := {"it": {"argv": ["sh", "-c", %q]}} if input.round == 1

answer := object.remove(input.runs.it, ["stdout"])`, script)
}

// newReadCase returns a case that reads file with callFormat, a builtin call with %q for the file name.
func newReadCase(key string, loweredLimit, defaultLimit int, file, callFormat string, content contentFunc) limitCase {
	return limitCase{key, loweredLimit, defaultLimit, file, content, formatAnswerRule(fmt.Sprintf(callFormat, file))}
}

func repeatBetween(prefix, item, suffix string) contentFunc {
	return func(n int) string { return prefix + strings.Repeat(item, n) + suffix }
}

func formatSize(format string) contentFunc {
	return func(n int) string { return fmt.Sprintf(format, n) }
}

func nestDelimiters(opening, closing string) contentFunc {
	return func(n int) string { return strings.Repeat(opening, n) + strings.Repeat(closing, n) }
}

func listLimitCases() []limitCase {
	const document, table = "workspace.read(%q)", `table.read(%q, {"sample": 0})`
	const template = `jinja.render(workspace.read(%q).value, {})`
	spaces := repeatBetween("", " ", "")
	return []limitCase{
		newReadCase("yaml_bytes", 1000, 16*mebibyte, "a.yaml", document, spaces),
		newReadCase("json_bytes", 1000, 64*mebibyte, "a.json", document, spaces),
		newReadCase("toml_bytes", 1000, 16*mebibyte, "a.toml", document, spaces),
		newReadCase("markdown_bytes", 1000, 4*mebibyte, "a.md", document, spaces),
		newReadCase("python_bytes", 1000, 4*mebibyte, "a.py", document, spaces),
		newReadCase("xml_bytes", 1000, 128*mebibyte, "a.xml", document, spaces),
		newReadCase("pdf_bytes", 1000, 128*mebibyte, "a.pdf", "pdf.read(%q, {})", spaces),
		newReadCase("text_bytes", 1000, 128*mebibyte, "a.txt", document, spaces),
		newReadCase("text_bytes", 1000, 128*mebibyte, "a.csv", table, spaces),
		newReadCase("archive_bytes", 10_000, 512*mebibyte, "a.zip", "archive.members(%q)", func(n int) string {
			return buildZip("a", spaces(n))
		}),
		newReadCase("archive_bytes", 10_000, 512*mebibyte, "a.xlsx", table, func(n int) string {
			return buildWorkbook(spaces(n))
		}),
		newReadCase("archive_members", 10, 10_000, "a.zip", "archive.members(%q)", func(n int) string {
			var members []string
			for i := range n {
				members = append(members, fmt.Sprint(i), "")
			}
			return buildZip(members...)
		}),
		newReadCase("table_cells", 1000, 10_000_000, "a.xlsx", table, func(n int) string {
			const cell, width = "<c><v>1</v></c>", 100
			buildRow := repeatBetween("<row>", cell, "</row>")
			return buildWorkbook(strings.Repeat(buildRow(width), n/width) + buildRow(n%width))
		}),
		newReadCase("table_columns", 10, 200_000, "a.csv", table, repeatBetween("", "a,", "\n")),
		newReadCase("template_bytes", 1000, mebibyte, "a.txt", template, func(n int) string {
			return "{##}" + spaces(n-len("{##}"))
		}),
		newReadCase("rendered_bytes", 1000, 16*mebibyte, "a.txt", template, func(n int) string {
			return fmt.Sprintf("{%% for i in range(%d) %%}%s{%% endfor %%}%s",
				n/1000, spaces(1000), strings.Repeat("a", n%1000))
		}),
		newReadCase("template_range", 10, 100_000, "a.txt", template, formatSize("{%% for i in range(%d) %%}{%% endfor %%}")),
		newReadCase("parse_seconds", 1, 10, "a.md", document, func(int) string {
			return strings.Repeat("[[a](b)", mebibyte/2)
		}),
		newReadCase("pdf_seconds", 1, 30, "a.pdf", "pdf.read(%q, {})", func(int) string { return buildSlowPDF() }),
		newReadCase("nesting", 50, 200, "a.json", document, nestDelimiters("[", "]")),
		newReadCase("nesting", 50, 200, "a.yaml", document, nestDelimiters("[", "]")),
		newReadCase("nesting", 50, 200, "a.xml", document, nestDelimiters("<a>", "</a>")),
		newReadCase("nesting", 50, 200, "a.py", document, nestDelimiters("[", "]")),
		newReadCase("nesting", 50, 200, "a.md", document, repeatBetween("", "- ", "[a](b)")),
		newReadCase("alias_nodes", 1000, 1_000_000, "a.yaml", document, func(n int) string {
			return repeatBetween("- &one 1\n- &hundred [", "1,", "]\n")(99) +
				strings.Repeat("- *hundred\n", n/100) + strings.Repeat("- *one\n", n%100)
		}),
		newReadCase("number_digits", 50, 4300, "a.json", document, repeatBetween("", "1", "")),
		newReadCase("number_exponent", 50, 1000, "a.json", document, formatSize("1e%d")),
		{key: "files", loweredLimit: 50, defaultLimit: 1_000_000, rules: formatAnswerRule(`count(workspace.find(".", "**"))`)},
		{key: "evaluation_seconds", loweredLimit: 1, defaultLimit: 60, rules: "all := numbers.range(1, 9999)\n\n" +
			formatAnswerRule("[a | some a in all; some b in all; some c in all; a + b + c < 0]")},
		{key: "lock_seconds", loweredLimit: 1, defaultLimit: 30, rules: "answer := {}"},
		{key: "rounds", loweredLimit: 5, defaultLimit: 10_000, rules: "runs := {\"it\": {\"argv\": [\"true\"]}}\n\nanswer := {}"},
		{key: "run_seconds", loweredLimit: 1, defaultLimit: 600, rules: formatRunRules("sleep 9999")},
		{key: "run_output_bytes", loweredLimit: 1000, defaultLimit: 16 * mebibyte, rules: formatRunRules("yes")},
	}
}

// The binary runs under ulimits on memory and CPU time, so the system kills it if a limit is not enforced.
func TestEachLimitIsEnforced(t *testing.T) {
	reference, err := os.ReadFile(repository + "/docs/users/limits.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range regexp.MustCompile("(?m)^\\| `(\\w+)`(?:, `(\\w+)`)?").FindAllStringSubmatch(string(reference), -1) {
		for _, key := range row[1:] {
			if key != "" && !slices.ContainsFunc(listLimitCases(), func(c limitCase) bool { return c.key == key }) {
				t.Errorf("no test case exceeds the limit %s", key)
			}
		}
	}
	for _, test := range listLimitCases() {
		t.Run(test.key+filepath.Ext(test.file), func(t *testing.T) {
			t.Parallel()
			limit, settings := test.loweredLimit, fmt.Sprintf("limits: {%s: %d}", test.key, test.loweredLimit)
			if *defaultLimits {
				limit, settings = test.defaultLimit, ""
			}
			root := test.createWorkspace(t, limit, settings)
			seconds := 60 // enough to compile PDFium
			if strings.HasSuffix(test.key, "_seconds") {
				seconds += limit
			}
			ctx, cancel := context.WithTimeout(t.Context(), 3*time.Duration(seconds)*time.Second)
			defer cancel()
			script := fmt.Sprintf("ulimit -d 1048576 && ulimit -t %d && exec evaluate do exceed.limit --policy .", seconds)
			command := exec.CommandContext(ctx, "sh", "-c", script)
			command.Dir = root
			output, _ := command.CombinedOutput()
			expected := map[string]string{"run_seconds": "timed-out", "run_output_bytes": "flooded"}[test.key]
			expected = cmp.Or(expected, "(limit: "+test.key+")")
			if !bytes.Contains(output, []byte(expected)) || !command.ProcessState.Exited() {
				t.Errorf("%v, and the output does not contain %s:\n%.600s", command.ProcessState, expected, output)
			}
			t.Logf("CPU time: %v", command.ProcessState.UserTime()+command.ProcessState.SystemTime())
		})
	}
}
