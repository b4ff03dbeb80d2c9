package main

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"
)

const versionHelp = `Print the version of evaluate, and of its Rego, CUE and CEL implementations.

Usage:
  evaluate version
`

// languageByModule maps each module that implements a policy language to the name of that language.
var languageByModule = map[string]string{
	"github.com/open-policy-agent/opa": "Rego (OPA)",
	"cuelang.org/go":                   "CUE",
	"cel.dev/cel-go":                   "CEL",
}

func runVersion(args []string) error {
	c := newCommand("evaluate version", versionHelp)
	if err := c.parseFlags(args); err != nil {
		return err
	}
	if c.NArg() > 0 {
		return c.newUsageError("version takes no arguments")
	}
	build := readBuildInfo()
	lines := []string{fmt.Sprintf("evaluate %s, built with %s for %s/%s",
		build.Main.Version, runtime.Version(), runtime.GOOS, runtime.GOARCH)}
	for _, module := range build.Deps {
		if language, ok := languageByModule[module.Path]; ok {
			lines = append(lines, language+" "+module.Version)
		}
	}
	_, err := fmt.Println(strings.Join(lines, "\n"))
	return err
}

func readBuildInfo() *debug.BuildInfo {
	if build, ok := debug.ReadBuildInfo(); ok {
		return build
	}
	return &debug.BuildInfo{Main: debug.Module{Version: "(unknown)"}}
}
