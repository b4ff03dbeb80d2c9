package main

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestBundledSkillsPassSkillsPack(t *testing.T) {
	skillDirs, _ := filepath.Glob(filepath.Join(repository, "library", "*", "skill"))
	if len(skillDirs) == 0 {
		t.Fatal("no pack ships a skill")
	}
	for _, skillDir := range skillDirs {
		root := "library/" + filepath.Base(filepath.Dir(skillDir)) + "/skill"
		result := output(t, "evaluate --pack skills --format json --root "+root)
		for _, expected := range []string{`"verdict": "pass"`, `"subjects": 1`, `"findings": []`} {
			if !strings.Contains(result, expected) {
				t.Errorf("%s: no %s in %s", root, expected, result)
			}
		}
	}
}

func TestMathmodInstructionsUseExistingCommandsAndFlags(t *testing.T) {
	var text string
	for _, glob := range []string{"roles/*.md", "skill/*/SKILL.md", "skill/*/references/*.md"} {
		files, _ := filepath.Glob(filepath.Join(repository, "library", "mathmod", glob))
		for _, file := range files {
			text += read(t, file)
		}
	}
	calls := regexp.MustCompile("`(evaluate (?:ask|do) [^ `]+)([^`]*)`").FindAllStringSubmatch(text, -1)
	if len(calls) == 0 {
		t.Fatal("the instructions name no command")
	}
	for _, call := range calls {
		help := output(t, call[1]+" --help")
		if !strings.Contains(help, call[1]) {
			t.Errorf("%s: %s", call[1], help)
		}
		for word := range strings.FieldsSeq(call[2]) {
			if strings.HasPrefix(word, "--") && !strings.Contains(help, word+" ") {
				t.Errorf("%s has no flag %s", call[1], word)
			}
		}
	}
}
