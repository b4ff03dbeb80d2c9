// Package archivetest builds archives for tests.
package archivetest

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"strings"
	"testing/fstest"
)

// Pack returns a tar.gz or a zip, depending on name, with members and their parent directories.
func Pack(name string, members map[string]string) ([]byte, error) {
	files := fstest.MapFS{}
	for path, text := range members {
		files[path] = &fstest.MapFile{Data: []byte(text)}
	}
	var packed bytes.Buffer
	var err error
	if strings.HasSuffix(name, ".tar.gz") {
		compressed := gzip.NewWriter(&packed)
		writer := tar.NewWriter(compressed)
		err = errors.Join(writer.AddFS(files), writer.Close(), compressed.Close())
	} else {
		writer := zip.NewWriter(&packed)
		err = errors.Join(writer.AddFS(files), writer.Close())
	}
	return packed.Bytes(), err
}
