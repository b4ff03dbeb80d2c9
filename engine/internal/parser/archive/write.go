package archive

import (
	"archive/zip"
	"bytes"
	"io"
	"slices"
	"time"
)

// Zip returns a zip of names, whose content write provides. It sorts the names and uses a fixed time and mode, so the
// output is reproducible.
func Zip(names []string, write func(name string, w io.Writer) error) ([]byte, error) {
	const mode, earliestYear = 0o644, 1980
	var compressed bytes.Buffer
	writer := zip.NewWriter(&compressed)
	for _, name := range slices.Sorted(slices.Values(names)) {
		header := &zip.FileHeader{
			Name:     name,
			Method:   zip.Deflate,
			Flags:    utf8Flag,
			Modified: time.Date(earliestYear, time.January, 2, 0, 0, 0, 0, time.UTC),
		}
		header.SetMode(mode)
		member, err := writer.CreateHeader(header)
		if err == nil {
			err = write(name, member)
		}
		if err != nil {
			return nil, err
		}
	}
	err := writer.Close()
	return compressed.Bytes(), err
}
