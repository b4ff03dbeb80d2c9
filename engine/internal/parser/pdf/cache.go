package pdf

import (
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/tetratelabs/wazero"
)

// compileWithCache calls compile with the cache in the user's cache directory, or with an in-memory cache if that
// fails.
func compileWithCache[T any](compile func(wazero.CompilationCache) (T, error)) (T, error) {
	if compiled, err := compileWithDiskCache(compile); err == nil {
		return compiled, nil
	}
	return compile(wazero.NewCompilationCache())
}

// compileWithDiskCache keeps a checksum marker beside each entry and deletes entries without a matching one, because
// wazero verifies only part of the machine code that it loads.
func compileWithDiskCache[T any](compile func(wazero.CompilationCache) (T, error)) (compiled T, err error) {
	dir, err := os.UserCacheDir()
	if err != nil {
		return compiled, err
	}
	dir = filepath.Join(dir, "evaluate", "pdfium")
	cache, err := wazero.NewCompilationCacheWithDir(dir)
	if err != nil {
		return compiled, err
	}
	isVerified := map[string]bool{}
	for _, entry := range listCacheEntries(dir) {
		if _, err := os.Stat(computeMarkerPath(entry)); err == nil {
			isVerified[entry] = true
		} else if err := os.Remove(entry); err != nil {
			return compiled, err
		}
	}
	if compiled, err = compile(cache); err != nil {
		return compiled, err
	}
	for _, entry := range listCacheEntries(dir) {
		if !isVerified[entry] {
			_ = os.WriteFile(computeMarkerPath(entry), nil, 0o600) // a failure only causes recompilation
		}
	}
	return compiled, nil
}

// listCacheEntries skips checksum markers and the temporary files of other processes. Both have a dot in their names.
func listCacheEntries(dir string) (paths []string) {
	names, _ := fs.Glob(os.DirFS(dir), "*/*") // the pattern is valid
	for _, name := range names {
		if !strings.Contains(filepath.Base(name), ".") {
			paths = append(paths, filepath.Join(dir, name))
		}
	}
	return paths
}

// computeMarkerPath returns the path of an empty file that is named after the checksum of entry, or "" if entry is
// unreadable.
func computeMarkerPath(entry string) string {
	file, err := os.Open(entry) //nolint:gosec // it is in our own cache
	if err != nil {
		return ""
	}
	defer file.Close()
	checksum := crc32.NewIEEE()
	if _, err := io.Copy(checksum, file); err != nil {
		return ""
	}
	return fmt.Sprintf("%s.%08x", entry, checksum.Sum32())
}
