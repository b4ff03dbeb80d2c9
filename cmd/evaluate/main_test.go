package main

import (
	"encoding/json/v2"
	"errors"
	"flag"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

var update = flag.Bool("update", false, "rewrite expected output and generated pages")

const repository = "../.."

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"evaluate": main, "unprivileged": runUnprivileged})
}

func TestScripts(t *testing.T) { testscript.Run(t, newScriptParams("testscripts")) }

func newScriptParams(dir string) testscript.Params {
	return testscript.Params{
		Dir:           filepath.Join(repository, dir),
		UpdateScripts: *update,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"agree":     compareWithConftest,
			"event":     printHookEvent,
			"exits":     exits,
			"follow":    runSuggestedCommand,
			"invalid":   expectPluginError,
			"manual":    manual,
			"mutate":    runMutants,
			"python":    selectPython,
			"replace":   replaceInFile,
			"workspace": copyWorkspace,
		},
		Condition:       evaluateCondition,
		Setup:           shareCacheDir,
		ContinueOnError: *allMutants,
	}
}

// shareCacheDir gives each script the user's cache directory, so that PDFium is compiled only once.
func shareCacheDir(env *testscript.Env) error {
	if cacheDir, err := os.UserCacheDir(); err == nil {
		env.Setenv("XDG_CACHE_HOME", cacheDir)
	}
	return nil
}

// unmarshalJSON matches field names case-insensitively, so that test structs need few tags.
func unmarshalJSON(data []byte, value any) error {
	return json.Unmarshal(data, value, json.MatchCaseInsensitiveNames(true))
}

// exits implements "exits CODE PROGRAM ARG...". It runs PROGRAM, and requires the exit code CODE.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		exitErr, ok := errors.AsType[*exec.ExitError](err)
		if !ok {
			ts.Fatalf("%v", err)
		}
		code = exitErr.ExitCode()
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, expected %s", code, args[0])
	}
}

// copyWorkspace implements "workspace NAME". It copies an example workspace over the current directory.
func copyWorkspace(ts *testscript.TestScript, _ bool, args []string) {
	example := os.DirFS(filepath.Join(repository, "testscripts", "workspaces", args[0]))
	ts.Check(fs.WalkDir(example, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		return os.RemoveAll(ts.MkAbs(name))
	}))
	ts.Check(os.CopyFS(ts.MkAbs("."), example))
}

// replaceInFile implements "replace FILE OLD NEW". It replaces the first OLD. In NEW, \n is a line break.
func replaceInFile(ts *testscript.TestScript, _ bool, args []string) {
	before, after, found := strings.Cut(ts.ReadFile(args[0]), args[1])
	if !found {
		ts.Fatalf("%s does not contain %q", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(before+strings.ReplaceAll(args[2], `\n`, "\n")+after), 0o600))
}
