package install_test

import (
	"encoding/json/jsontext"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/rulegate/evaluate/engine"
	"github.com/rulegate/evaluate/engine/install"
	_ "github.com/rulegate/evaluate/engine/internal/testutil/seeded" // fixes the seed of property tests
)

type files = map[string]string

func requireNoError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func writeFiles(t *testing.T, root string, contents files) string {
	t.Helper()
	for name, content := range contents {
		requireNoError(t, os.MkdirAll(filepath.Dir(filepath.Join(root, name)), 0o750))
		requireNoError(t, os.WriteFile(filepath.Join(root, name), []byte(content), 0o600))
	}
	return root
}

// readFiles returns the files below root, and an entry for each empty directory.
func readFiles(t *testing.T, root string) files {
	t.Helper()
	contents := files{}
	requireNoError(t, fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		content, _ := os.ReadFile(filepath.Join(root, name))
		if members, _ := os.ReadDir(filepath.Join(root, name)); name != "." && (!entry.IsDir() || len(members) == 0) {
			contents[name] = string(content)
		}
		return err
	}))
	return contents
}

func tryInstall(t *testing.T, request install.Request) (install.Result, error) {
	t.Helper()
	rules, err := engine.New(engine.Options{Policies: request.Policies})
	requireNoError(t, err)
	return install.Run(t.Context(), rules, request)
}

func runInstall(t *testing.T, request install.Request) install.Result {
	t.Helper()
	result, err := tryInstall(t, request)
	requireNoError(t, err)
	return result
}

// assertRoundTrip checks that a second installation changes nothing, and that removal restores every byte.
func assertRoundTrip(t *testing.T, host string, before files) (installed files) {
	t.Helper()
	request := install.Request{Host: host, Pack: "skills", Root: writeFiles(t, t.TempDir(), before)}
	if first := runInstall(t, request); len(first.Changes) != 2 {
		t.Errorf("%q: got %v", before, first)
	}
	installed = readFiles(t, request.Root)
	if second := runInstall(t, request); len(second.Changes)+len(second.Kept) > 0 {
		t.Errorf("%q: the second installation returned %v", before, second)
	}
	request.Remove = true
	runInstall(t, request)
	if !maps.Equal(readFiles(t, request.Root), before) {
		t.Errorf("the files changed from %q to %q", before, readFiles(t, request.Root))
	}
	return installed
}

func TestInstallPreservesSettingsBytes(t *testing.T) {
	assertRoundTrip(t, "claude", files{})
	assertRoundTrip(t, "codex", files{})
	assertRoundTrip(t, "copilot", files{".github/workflows/ci.yml": "on: push\n"})
	for _, text := range []string{
		`{"z":1e400,"a":12345678901234567890123,"s":"\u00e9<"}`,
		"\uFEFF{\r\n\t\"hooks\" : {\r\n\t\t\"Stop\": [ {\"hooks\": [{\"command\": \"mine\"}]}, 5, {\"hooks\": null} ]\r\n" +
			"\t},\r\n\t\"mcpServers\": {\"a\": 5}\r\n}",
	} {
		for name, content := range assertRoundTrip(t, "claude", files{".claude/settings.json": text, ".mcp.json": text}) {
			isValid := jsontext.Value(strings.TrimPrefix(content, "\uFEFF")).IsValid()
			hasBareLF := strings.Count(content, "\n") != strings.Count(content, "\r\n")
			if !isValid || (text[0] != '{' && hasBareLF) {
				t.Errorf("%s is %q", name, content)
			}
		}
	}
	for _, text := range []string{
		"# only a comment", "model = 'a' # mine\n", "\uFEFF[mcp_servers.a]\r\ncommand = 'a'\r\n\r\n",
		"mcp_servers.a.command = 'a'\n",
	} {
		assertRoundTrip(t, "codex", files{".codex/config.toml": text})
	}
}

func TestInstallPreservesJSONLayout(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		var text strings.Builder
		for token := range strings.FieldsSeq(`{ "a" : [ ] , "hooks" : { "Stop" : [ { "b" : "}:," } ] } , "mcpServers" : { "c" : { } } }`) {
			text.WriteString(token + rapid.SampledFrom([]string{"", " ", "\n", "\n\t", "\r\n    "}).Draw(r, "space"))
		}
		assertRoundTrip(t, "claude", files{".claude/settings.json": text.String(), ".mcp.json": text.String()})
	})
}

func TestInvalidFileAbortsInstall(t *testing.T) {
	for _, test := range []struct{ host, name, content, expectedError string }{
		{"claude", ".claude/settings.json", "{\n// mine\n}", ".claude/settings.json:2"},
		{"claude", ".claude/settings.json", `{"a": 1, "a": 2}`, `"a"`},
		{"claude", ".claude/settings.json", `[]`, "the whole file must be an object"},
		{"claude", ".claude/settings.json", "{\"hooks\": {\n\"Stop\": {}}}", ":2: hooks.Stop must be a list"},
		{"claude", ".claude/settings.json", "\xff\xfe{\x00}\x00", "not in UTF-8"},
		{"claude", ".claude/settings.json/a", "", "not a regular file"},
		{"claude", ".claude/skills", "", "not a directory"},
		{"claude", ".mcp.json", `{"mcpServers": null}`, "mcpServers must be an object"},
		{"claude", ".mcp.json", `{"mcpServers": {"mathmod": {"command": "python"}}}`, "which is not evaluate"},
		{"codex", ".codex/hooks.json", `{`, ".codex/hooks.json:1"},
		{"codex", ".codex/config.toml", "a = 1\nb =", ".codex/config.toml:2"},
		{"codex", ".codex/config.toml", "a = 1\rb = 2\r", "is not valid TOML"},
		{"codex", ".codex/config.toml", "mcp_servers = {}", "write each server as a table"},
	} {
		before := files{test.name: test.content}
		root := writeFiles(t, t.TempDir(), before)
		_, err := tryInstall(t, install.Request{Host: test.host, Pack: "mathmod", Root: root})
		if err == nil || !strings.Contains(err.Error(), test.expectedError) {
			t.Errorf("%q: got %v", before, err)
		}
		if after := readFiles(t, root); !maps.Equal(after, before) {
			t.Errorf("the files changed from %q to %q", before, after)
		}
	}
}

func TestInstallPreservesSymlinksAndModes(t *testing.T) {
	root := writeFiles(t, t.TempDir(), files{"shared/settings.json": `{"a": 1}`, "servers.json": "{}"})
	requireNoError(t, os.Symlink("shared", filepath.Join(root, ".claude")))
	requireNoError(t, os.Symlink("servers.json", filepath.Join(root, ".mcp.json")))
	before := readFiles(t, root)
	request := install.Request{Host: "claude", Pack: "workflow", Root: root}
	runInstall(t, request)
	info, err := os.Stat(filepath.Join(root, "shared/settings.json"))
	after := readFiles(t, root)
	if err != nil || info.Mode() != 0o600 || !strings.Contains(after["servers.json"], "workflow") ||
		after["shared/skills/workflow/SKILL.md"] == "" {
		t.Errorf("the mode is %v, and the files %q", info, after)
	}
	request.Remove = true
	runInstall(t, request)
	if !maps.Equal(readFiles(t, root), before) {
		t.Errorf("the files are %q", readFiles(t, root))
	}
	outside := t.TempDir()
	for target, expected := range map[string]string{outside: "outside the project", "absent": "dangling symbolic link"} {
		root := t.TempDir()
		requireNoError(t, os.Symlink(target, filepath.Join(root, ".claude")))
		_, err := tryInstall(t, install.Request{Host: "claude", Root: root})
		if err == nil || !strings.Contains(err.Error(), expected) || len(readFiles(t, outside)) > 0 {
			t.Errorf("a link to %s: got %v", target, err)
		}
	}
}

func TestCustomEntriesAreKeptAndReported(t *testing.T) {
	const hook = `[{"hooks": [{"type": "command", "command": "\"$HOME/go/bin/evaluate\" hook --mcp"}]}]`
	for host, before := range map[string]files{
		"claude": {
			".claude/settings.json": `{"hooks": {"PreToolUse": ` + hook + `, "Stop": ` + hook + `}}`,
			".mcp.json":             `{"mcpServers": {"evaluate": {"type": "stdio", "command": "evaluate", "args": ["mcp"], "env": {"A": "b"}}}}`,
		},
		"codex": {
			".codex/hooks.json":  `{"hooks": {"PreToolUse": ` + hook + `, "Stop": ` + hook + `}}`,
			".codex/config.toml": "[mcp_servers.evaluate]\ncommand = 'evaluate'\nargs = ['mcp']\ntool_timeout_sec = 3600\nenabled = false\n",
		},
	} {
		root := writeFiles(t, t.TempDir(), before)
		for _, remove := range []bool{false, true} {
			if result := runInstall(t, install.Request{Host: host, Root: root, Remove: remove}); len(result.Kept) != 3 {
				t.Errorf("%s keeps %q", host, result.Kept)
			}
		}
		if after := readFiles(t, root); !maps.Equal(after, before) {
			t.Errorf("the files changed from %q to %q", before, after)
		}
	}
}

func TestSkillIsUpdatedUnlessEdited(t *testing.T) {
	createPolicies := func(skill files) []string {
		root := writeFiles(t, filepath.Join(t.TempDir(), "my rules"), files{"policies/own/pack.yaml": "description: Mine."})
		writeFiles(t, filepath.Join(root, "library/own/skill/own"), skill)
		return []string{root}
	}
	request := install.Request{Host: "claude", Pack: "own", Root: t.TempDir(), Policies: createPolicies(files{"SKILL.md": "one\n", "old/a.md": "a"})}
	runInstall(t, request)
	if hooks := readFiles(t, request.Root)[".claude/settings.json"]; !strings.Contains(hooks, "--policy '"+request.Policies[0]+"'") {
		t.Errorf("the settings are %s", hooks)
	}
	skillDir := writeFiles(t, filepath.Join(request.Root, ".claude/skills/own"), files{"SKILL.md": "one\r\n", "notes.md": "mine"})
	request.Policies = createPolicies(files{"SKILL.md": "two\n"})
	runInstall(t, request)
	if skill := readFiles(t, skillDir); len(skill) != 3 || skill["SKILL.md"] != "two\n" || skill["notes.md"] != "mine" {
		t.Errorf("the skill is %q", skill)
	}
	edited := readFiles(t, writeFiles(t, skillDir, files{"SKILL.md": "edited"}))
	for _, request.Remove = range []bool{false, true} {
		kept := strings.Join(runInstall(t, request).Kept, "\n")
		if !strings.Contains(kept, "SKILL.md has been edited") || !maps.Equal(readFiles(t, skillDir), edited) {
			t.Errorf("it keeps %q, and the skill is %q", kept, readFiles(t, skillDir))
		}
	}
	writeFiles(t, skillDir, files{"SKILL.md": "two\n"})
	runInstall(t, request)
	if !maps.Equal(readFiles(t, skillDir), files{"notes.md": "mine"}) {
		t.Errorf("after its removal, the skill is %q", readFiles(t, skillDir))
	}
}

func TestConcurrentInstallsShareOneHook(t *testing.T) {
	root, packs := t.TempDir(), []string{"mathmod", "testgen", "workflow"}
	var group sync.WaitGroup
	for _, pack := range packs {
		group.Go(func() { runInstall(t, install.Request{Host: "codex", Pack: pack, Root: root}) })
	}
	group.Wait()
	for i, pack := range packs {
		current := readFiles(t, root)
		if strings.Count(current[".codex/hooks.json"], "evaluate hook") != 2 ||
			strings.Count(current[".codex/config.toml"], "[mcp_servers.") != len(packs)-i {
			t.Errorf("before the removal of %s, the settings are %s and %s",
				pack, current[".codex/hooks.json"], current[".codex/config.toml"])
		}
		runInstall(t, install.Request{Host: "codex", Pack: pack, Root: root, Remove: true})
	}
	if remaining := readFiles(t, root); len(remaining) > 0 {
		t.Errorf("%q is left", remaining)
	}
}
