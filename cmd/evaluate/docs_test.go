package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"
)

func read(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func requireCurrent(t *testing.T, name, expected string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(name, []byte(expected), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if read(t, name) != expected {
		t.Errorf("%s is out of date; run make docs", name)
	}
}

// output runs a command line in the repository's root, and returns all that it prints.
func output(t *testing.T, line string) string {
	t.Helper()
	shell := exec.CommandContext(t.Context(), "sh", "-c", line)
	shell.Dir = repository
	printed, _ := shell.CombinedOutput() // an example may show a failing check
	return string(printed)
}

func TestRulePagesAreCurrent(t *testing.T) {
	packs := map[string]bool{}
	for line := range strings.Lines(output(t, "evaluate rules")) {
		pack, _, _ := strings.Cut(line, "/")
		packs[pack] = true
	}
	if !packs["core"] {
		t.Fatalf("the packs are %v", packs)
	}
	for pack := range packs {
		requireCurrent(t, filepath.Join(repository, "docs", "rules", pack+".md"), output(t, "evaluate rules --format markdown "+pack))
	}
}

// listPages returns the README and every hand-written page under docs/.
func listPages(t *testing.T) []string {
	t.Helper()
	pages, err := doublestar.FilepathGlob(filepath.Join(repository, "docs", "**", "*.md"))
	if err != nil || len(pages) == 0 {
		t.Fatalf("found the pages %v (%v)", pages, err)
	}
	pages = slices.DeleteFunc(pages, func(page string) bool { return filepath.Base(filepath.Dir(page)) == "rules" })
	return append(pages, filepath.Join(repository, "README.md"))
}

// findPage returns the path of the page that has a base name.
func findPage(baseName string) (string, error) {
	pages, err := doublestar.FilepathGlob(filepath.Join(repository, "docs", "**", baseName))
	pages = slices.DeleteFunc(pages, func(page string) bool { return filepath.Base(filepath.Dir(page)) == "rules" })
	if err != nil || len(pages) != 1 {
		return "", errors.Join(fmt.Errorf("expected one page named %s, found %v", baseName, pages), err)
	}
	return pages[0], nil
}

// listAnchors returns the anchors that GitHub generates for the headings of a Markdown text.
func listAnchors(markdown string) (anchors []string) {
	punctuation := regexp.MustCompile(`[^\pL\pN _-]`)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(markdown, -1) {
		anchors = append(anchors, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-"))
	}
	return anchors
}

func TestLinksInTheDocsResolve(t *testing.T) {
	relativeLink := regexp.MustCompile(`\]\(([^):#\s]*)(?:#([^)\s]+))?\)`)
	for _, page := range append(listPages(t), filepath.Join(repository, "CHANGELOG.md")) {
		for _, link := range relativeLink.FindAllStringSubmatch(read(t, page), -1) {
			target, anchor := filepath.Join(filepath.Dir(page), cmp.Or(link[1], filepath.Base(page))), link[2]
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if anchor != "" && !slices.Contains(listAnchors(read(t, target)), anchor) {
				t.Errorf("%s: %s has no heading #%s", page, target, anchor)
			}
		}
	}
}

// A console block shows what its command prints, and a block under a link to an example file shows that file.
func TestExamplesInTheDocsAreCurrent(t *testing.T) {
	session := regexp.MustCompile("(?s)(```console\n\\$ ([^\n]+)\n).*?```")
	listing := regexp.MustCompile("(?s)(\\]\\(([^)\n]+)\\):\n\n```\\w+\n).*?```")
	for _, page := range listPages(t) {
		if filepath.Base(page) == tutorial {
			continue
		}
		expected := session.ReplaceAllStringFunc(read(t, page), func(block string) string {
			match := session.FindStringSubmatch(block)
			return match[1] + output(t, match[2]) + "```"
		})
		requireCurrent(t, page, listing.ReplaceAllStringFunc(expected, func(block string) string {
			match := listing.FindStringSubmatch(block)
			return match[1] + read(t, filepath.Join(filepath.Dir(page), match[2])) + "```"
		}))
	}
}
