package snapshot

import (
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"

	"github.com/rulegate/evaluate/engine/internal/parser/archive"
)

// BuildZip returns a ZIP archive, which is cached. members maps each name in the archive to the path of a file.
func (s *Snapshot) BuildZip(members map[string]string) ([]byte, error) {
	return s.zips.Get(fmt.Sprintf("%q", members), func() ([]byte, error) {
		return archive.Zip(slices.Collect(maps.Keys(members)), func(name string, writer io.Writer) error {
			if !fs.ValidPath(name) || name == "." {
				return fmt.Errorf("%q is no clean, relative name for a member", name)
			}
			if err := s.copyFile(writer, s.Resolve(members[name])); err != nil {
				return fmt.Errorf("%s: %w", members[name], err)
			}
			return nil
		})
	})
}

func (s *Snapshot) copyFile(writer io.Writer, entry Entry) error {
	if err := s.recordDigest(entry); err != nil {
		return err
	}
	file, _, err := s.open(entry)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(writer, file)
	return err
}
