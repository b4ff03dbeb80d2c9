package archive

import (
	"bytes"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
	"github.com/rulegate/evaluate/engine/internal/parser/archive/archivetest"
)

// runForBothFormats runs a test on an archive of three files and a directory, which unpack to a little over 100,000 bytes.
func runForBothFormats(t *testing.T, test func(t *testing.T, name string, compressed []byte)) {
	t.Helper()
	for _, name := range []string{"a.whl", "a.tar.gz"} {
		compressed, err := archivetest.Pack(name,
			map[string]string{"d/.dot": "", "d/a.txt": "\ufeffone\r\n", "z": strings.Repeat("z", 100_000)})
		if err != nil {
			t.Fatal(err)
		}
		t.Run(name, func(t *testing.T) { test(t, name, compressed) })
	}
}

func readBytes(name string, compressed []byte, lim *limits.Limits) (*Contents, error) {
	return Read(name, io.NewSectionReader(bytes.NewReader(compressed), 0, int64(len(compressed))), "*/*.txt", lim)
}

func TestNamesAndMatchingTexts(t *testing.T) {
	runForBothFormats(t, func(t *testing.T, name string, compressed []byte) {
		t.Helper()
		contents, err := readBytes(name, compressed, limits.Default())
		if err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(contents.Names, []string{"d/.dot", "d/a.txt", "z"}) ||
			!maps.Equal(contents.Texts, map[string]string{"d/a.txt": "one\n"}) {
			t.Errorf("got %q", contents)
		}
	})
}

func TestCorruptArchiveIsUnreadable(t *testing.T) {
	runForBothFormats(t, func(t *testing.T, name string, compressed []byte) {
		t.Helper()
		changed := slices.Clone(compressed)
		changed[len(changed)/2] ^= 0xff
		for damage, data := range map[string][]byte{
			"empty": nil, "text": []byte("no archive at all"),
			"cut": compressed[:len(compressed)-4], "changed": changed,
		} {
			if _, err := readBytes(name, data, limits.Default()); err == nil ||
				document.WithPath(name, err).Cause != document.Unreadable {
				t.Errorf("%s: got %v", damage, err)
			}
		}
	})
}

func TestLimits(t *testing.T) {
	runForBothFormats(t, func(t *testing.T, name string, compressed []byte) {
		t.Helper()
		if _, err := readBytes(name, compressed, &limits.Limits{ArchiveBytes: 110_000, ArchiveMembers: 4}); err != nil {
			t.Error(err)
		}
		for key, lim := range map[string]*limits.Limits{
			"archive_bytes":   {ArchiveBytes: 100_000, ArchiveMembers: 4},
			"archive_members": {ArchiveBytes: 110_000, ArchiveMembers: 3},
		} {
			_, err := readBytes(name, compressed, lim)
			if err == nil || document.WithPath(name, err).Cause != document.TooLarge || !strings.Contains(err.Error(), key) {
				t.Errorf("%s: got %v", key, err)
			}
		}
	})
}
