package mcp_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/rulegate/evaluate/engine/mcp"
)

// createWorktree returns a main checkout, and a linked worktree at relativePath from it. Each has a total of 0.
func createWorktree(t *testing.T, relativePath string) (mainDir, worktreeDir string) {
	t.Helper()
	parentDir, err := filepath.EvalSymlinks(t.TempDir())
	requireNoError(t, err)
	mainDir = filepath.Join(parentDir, "main")
	writeFile(t, mainDir+"/total.json", `{"total": 0}`)
	for _, args := range []string{
		"init -q", "add .", "-c user.name=a -c user.email=a@example.com commit -qm a", "worktree add -qb w " + relativePath,
	} {
		command := exec.CommandContext(t.Context(), "git", strings.Fields(args)...)
		command.Dir = mainDir
		if output, err := command.CombinedOutput(); err != nil {
			t.Fatalf("git %s: %s", args, output)
		}
	}
	return mainDir, filepath.Join(mainDir, relativePath)
}

//nolint:staticcheck // hosts still use roots
func connectWithRoot(t *testing.T, serverDir, hostRoot, protocolVersion string) client {
	t.Helper()
	sdkClient := newSDKClient(nil)
	sdkClient.AddRoots(&sdk.Root{URI: "file://" + hostRoot})
	srv := startServerIn(t, serverDir, "testdata", mcp.Options{Pack: "desk", FindsProjects: true})
	return connectTo(t, srv, sdkClient, protocolVersion)
}

func assertTotal(t *testing.T, dir, expected string) {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(dir, "total.json"))
	if err != nil || !strings.Contains(string(content), `"total": `+expected) {
		t.Errorf("%s has %s (%v), expected the total %s", dir, content, err, expected)
	}
}

func TestServerFollowsHostRootIntoWorktree(t *testing.T) {
	for protocolVersion, relativePath := range map[string]string{"2025-11-25": ".claude/worktrees/w", "2026-07-28": "../w"} {
		t.Run(protocolVersion, func(t *testing.T) {
			mainDir, worktreeDir := createWorktree(t, relativePath)
			c := connectWithRoot(t, mainDir, worktreeDir, protocolVersion)
			callAndDecode[any](c, "work", `{"action": "add"}`)
			assertTotal(t, worktreeDir, "1")
			assertTotal(t, mainDir, "0")
			echoed := callAndDecode[struct{ Flags struct{ Place string } }](c, "echo", `{"place": "total.json"}`)
			if echoed.Flags.Place != "total.json" {
				t.Errorf("the path flag is %q", echoed.Flags.Place)
			}
			writeFile(t, worktreeDir+"/pdf/SKILL.md", "---\nname: other\n---\n")
			checked := callAndDecode[struct{ Findings []struct{ Path string } }](c, "check", `{"pack": ["skills"]}`)
			if len(checked.Findings) == 0 || checked.Findings[0].Path != "pdf/SKILL.md" {
				t.Errorf("the findings are %v", checked.Findings)
			}
		})
	}
}

func TestActionRequiresRootIfWorktreeExists(t *testing.T) {
	mainDir, worktreeDir := createWorktree(t, "../w")
	c := connectWithRoot(t, mainDir, mainDir, "")
	text, isError := c.callTool("work", `{"action": "add"}`)
	if !isError || !strings.Contains(text, worktreeDir) {
		t.Errorf("a call without root returned %s", text)
	}
	callAndDecode[any](c, "work", `{"action": "add", "root": "../w"}`)
	assertTotal(t, worktreeDir, "1")
	assertTotal(t, mainDir, "0")
	callAndDecode[any](c, "work", `{"action": "add", "root": "."}`)
	assertTotal(t, mainDir, "1")
}

func TestActionRequiresRootIfNestedProjectExists(t *testing.T) {
	dir := t.TempDir()
	writeFile(t, dir+"/total.json", `{"total": 0}`)
	c := connectWithRoot(t, dir, dir, "")
	callAndDecode[any](c, "work", `{"action": "add"}`)
	writeFile(t, "services/inner/.desk/state", "")
	text, isError := c.callTool("work", `{"action": "add"}`)
	if !isError || !strings.Contains(text, "services/inner") {
		t.Errorf("a call without root returned %s", text)
	}
	assertTotal(t, dir, "1")
}

func TestActionIsRefusedIfHostRootIsUnrelated(t *testing.T) {
	c := connectWithRoot(t, t.TempDir(), t.TempDir(), "")
	text, isError := c.callTool("work", `{"action": "add"}`)
	if !isError || !strings.Contains(text, "the host works in") {
		t.Errorf("the call returned %s", text)
	}
}
