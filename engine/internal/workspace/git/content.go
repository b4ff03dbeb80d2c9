package git

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/rulegate/evaluate/engine/internal/workspace/snapshot"
)

// maxPathsPerCommand keeps a command line below the system's limit.
const maxPathsPerCommand = 200

// matchesContent reports whether a file has tracked's content, that content with other
// line endings, or the Git LFS content for its pointer. It does not run git.
func (c *comparison) matchesContent(tracked object) bool {
	entry := c.resolve(tracked.path)
	hashing := snapshot.HashOptions{Algorithm: "sha1", AsBlob: true}
	if len(tracked.hash) == 64 {
		hashing.Algorithm = "sha256"
	}
	isBlob := func(content string) bool {
		digest := snapshot.HashAlgorithms[hashing.Algorithm]()
		fmt.Fprintf(digest, "blob %d\x00%s", len(content), content)
		return fmt.Sprintf("%x", digest.Sum(nil)) == tracked.hash
	}
	if entry.Link {
		return tracked.mode == symlinkMode && isBlob(c.files.ReadLink(entry))
	}
	if tracked.mode == symlinkMode && c.config.hasSymlinks {
		return false
	}
	for _, hashing.AsText = range []bool{false, true} {
		if digest, _ := c.files.ComputeDigest(entry, hashing); digest == tracked.hash { // an unreadable file does not match
			return true
		}
	}
	digest, _ := c.files.ComputeDigest(entry, snapshot.HashOptions{Algorithm: "sha256"})
	size, _ := c.files.Stat(entry)
	return isBlob(fmt.Sprintf("version https://git-lfs.github.com/spec/v1\noid sha256:%s\nsize %d\n", digest, size))
}

// excludeConverted returns mismatches without the files that differ only by a conversion at checkout.
func (c *comparison) excludeConverted(ctx context.Context, mismatches []object) ([]object, error) {
	var paths []string
	for _, tracked := range mismatches {
		entry := c.resolve(tracked.path)
		_, err := c.files.ComputeDigest(entry, snapshot.HashOptions{Algorithm: "sha256"})
		if err == nil && !entry.Link && tracked.mode != symlinkMode {
			paths = append(paths, tracked.path)
		}
	}
	if len(paths) == 0 {
		return mismatches, nil
	}
	converted, err := c.hashConverted(ctx, paths)
	if err != nil {
		return nil, err
	}
	filtered, err := c.readFilteredHashes(ctx)
	return slices.DeleteFunc(mismatches, func(tracked object) bool {
		return converted[tracked.path] == tracked.hash || filtered[tracked.path] == tracked.hash
	}), err
}

// hashConverted returns each path's hash after git's built-in conversions: eol, ident and working-tree-encoding.
func (c *comparison) hashConverted(ctx context.Context, paths []string) (map[string]string, error) {
	hashes := map[string]string{}
	for batch := range slices.Chunk(paths, maxPathsPerCommand) {
		args := slices.Concat(c.config.buildFilterOverrides(), []string{"hash-object", "--"}, batch)
		output, err := runGit(ctx, c.osDir, args...)
		if err != nil {
			return nil, err
		}
		for i, hash := range strings.Fields(output) {
			hashes[batch[i]] = hash
		}
	}
	return hashes, nil
}

// readFilteredHashes returns the index's hash for each file that has a filter attribute and whose
// times and size are those in the index. Git stored that hash when it last ran the filter.
func (c *comparison) readFilteredHashes(ctx context.Context) (map[string]string, error) {
	output, err := runGit(ctx, c.osDir, "ls-files", "-z", "--stage", "--debug", "--", ":(exclude,attr:!filter)")
	if err != nil {
		return nil, err
	}
	hashes := map[string]string{}
	for output != "" {
		// An entry is "MODE HASH STAGE\tPATH\0", then five indented lines of stat data.
		const statLineCount = 5
		record, rest, _ := strings.Cut(output, "\x00")
		lines := strings.SplitN(rest, "\n", statLineCount+1)
		if len(lines) <= statLineCount {
			return nil, fmt.Errorf("git ls-files --debug: unexpected output after %q", record)
		}
		header, name, _ := strings.Cut(record, "\t")
		if matchesStat(filepath.Join(c.osDir, name), lines) {
			hashes[name] = strings.Fields(header)[1]
		}
		output = lines[statLineCount]
	}
	return hashes, nil
}

func matchesStat(osPath string, statLines []string) bool {
	var stat unix.Stat_t
	return unix.Lstat(osPath, &stat) == nil &&
		statLines[0] == fmt.Sprintf("  ctime: %d:%d", stat.Ctim.Sec, stat.Ctim.Nsec) &&
		statLines[1] == fmt.Sprintf("  mtime: %d:%d", stat.Mtim.Sec, stat.Mtim.Nsec) &&
		strings.HasPrefix(statLines[4], fmt.Sprintf("  size: %d\t", stat.Size))
}
