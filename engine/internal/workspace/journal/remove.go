package journal

import (
	"io/fs"
	"os"
)

// RemoveAll removes dir, even if it contains read-only directories.
func RemoveAll(root *os.Root, dir string) error {
	const ownerOnly = 0o700
	_ = fs.WalkDir(root.FS(), dir, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = root.Chmod(name, ownerOnly) // root.RemoveAll reports an error that matters
		}
		return nil
	})
	return root.RemoveAll(dir)
}
