package command

import (
	"bytes"
	"cmp"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/rulegate/evaluate/engine/internal/base/parallel"
	"github.com/rulegate/evaluate/engine/internal/base/paths"
	"github.com/rulegate/evaluate/engine/internal/workspace/snapshot"
)

// contentFiles caches the files that content flags name. Each is read once for all rounds, since it may be a pipe.
type contentFiles struct {
	stdin  io.Reader
	inline map[string][]byte
	cache  parallel.Memo[string, snapshot.ExternalFile]
}

// addToSnapshot adds the file at osPath to snap, even from outside the workspace, and returns the snapshot's name for it.
func (c *contentFiles) addToSnapshot(osPath string, snap *snapshot.Snapshot) string {
	name := filepath.Clean(snap.JoinWorkingDir(osPath))
	if relative, isInside := paths.Relative(snap.Dir, name); isInside {
		name = relative
	}
	if osPath == "-" {
		name = "<stdin>"
	}
	content, isInline := c.inline[osPath]
	if isInline {
		name = osPath
	}
	open := func() (io.ReadCloser, error) {
		if isInline {
			return io.NopCloser(bytes.NewReader(content)), nil
		}
		if osPath == "-" {
			return io.NopCloser(cmp.Or[io.Reader](c.stdin, strings.NewReader(""))), nil
		}
		return os.Open(snap.JoinWorkingDir(osPath))
	}
	file, err := c.cache.Get(name, func() (snapshot.ExternalFile, error) { return snap.ReadExternalFile(open) })
	snap.AddExternalFile(name, file, err)
	return name
}
