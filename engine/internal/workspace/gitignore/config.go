package gitignore

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/go-git/gcfg/v2"
)

// maxIncludeDepth is git's own limit.
const maxIncludeDepth = 10

// config contains the git settings that affect ignore rules.
type config struct {
	gitDir       string
	excludesFile string
	ignoreCase   bool
}

// readConfig reads the system, global, repository and worktree configuration, in that order.
func readConfig(gitDir, commonDir string) config {
	xdgDir := filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), expandHome("~/.config")), "git")
	var files []string
	if !isTrue(os.Getenv("GIT_CONFIG_NOSYSTEM")) {
		files = append(files, cmp.Or(os.Getenv("GIT_CONFIG_SYSTEM"), "/etc/gitconfig"))
	}
	globalFile, isOverridden := os.LookupEnv("GIT_CONFIG_GLOBAL")
	if isOverridden {
		files = append(files, globalFile)
	} else {
		files = append(files, filepath.Join(xdgDir, "config"), expandHome("~/.gitconfig"))
	}
	result := config{gitDir: gitDir, excludesFile: filepath.Join(xdgDir, "ignore")}
	for _, file := range append(files, filepath.Join(commonDir, "config"), filepath.Join(gitDir, "config.worktree")) {
		result.mergeFile(file, 0)
	}
	return result
}

func (c *config) mergeFile(file string, depth int) {
	if depth > maxIncludeDepth {
		return
	}
	dir := filepath.Dir(file)
	mergeSetting := func(section, subsection, key, value string, hasNoValue bool) error {
		switch strings.ToLower(section + "." + key) {
		case "core.excludesfile":
			c.excludesFile = expandHome(value)
		case "core.ignorecase":
			c.ignoreCase = hasNoValue || isTrue(value)
		case "include.path", "includeif.path":
			if subsection == "" || c.matchesCondition(subsection, dir) {
				c.mergeFile(resolvePath(dir, expandHome(value)), depth+1)
			}
		}
		return nil
	}
	_ = gcfg.ReadWithCallback(strings.NewReader(readText(file)), mergeSetting) // settings before a syntax error apply
}

// matchesCondition evaluates the gitdir conditions of includeIf. Any other condition is false.
func (c *config) matchesCondition(condition, configDir string) bool {
	keyword, pattern, _ := strings.Cut(condition, ":")
	isPrefix := strings.HasSuffix(pattern, "/")
	pattern = expandHome(pattern)
	if strings.HasPrefix(pattern, "./") {
		pattern = filepath.Join(configDir, pattern)
	} else if !filepath.IsAbs(pattern) {
		pattern = "**/" + pattern
	}
	if isPrefix {
		pattern = filepath.Join(pattern, "**")
	}
	if keyword == "gitdir/i" {
		return doublestar.PathMatchUnvalidated(strings.ToLower(pattern), strings.ToLower(c.gitDir))
	}
	return keyword == "gitdir" && doublestar.PathMatchUnvalidated(pattern, c.gitDir)
}

func expandHome(name string) string {
	rest, hasTilde := strings.CutPrefix(name, "~/")
	home, err := os.UserHomeDir()
	if !hasTilde || err != nil {
		return name
	}
	return filepath.Join(home, rest)
}

func isTrue(value string) bool {
	return slices.Contains([]string{"true", "yes", "on", "1"}, strings.ToLower(value))
}
