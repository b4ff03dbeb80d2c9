package table

import (
	"io"
	"strings"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
	"github.com/rulegate/evaluate/engine/internal/parser/ooxml"
)

// ReadText reads a CSV or text file in one of the encodings of [document.DecodeDetected].
func ReadText(file *io.SectionReader, lim *limits.Limits) (string, error) {
	if file.Size() > int64(lim.TextBytes) {
		return "", document.NewReadError(document.TooLarge, document.Start,
			"the file is larger than %s (limit: text_bytes)", limits.FormatSize(lim.TextBytes))
	}
	var buffer strings.Builder
	buffer.Grow(int(file.Size()))
	if _, err := io.Copy(&buffer, file); err != nil {
		return "", err
	}
	const zipSignature = "PK\x03\x04"
	raw := buffer.String()
	if strings.HasPrefix(raw, zipSignature) || strings.HasPrefix(raw, ooxml.CompoundFileSignature) {
		return "", document.NewReadError(document.Unreadable, document.Start,
			"the file is a workbook or an archive, not CSV text")
	}
	text, invalidOffset := document.DecodeDetected(raw)
	if invalidOffset >= 0 {
		return "", document.NewReadError(document.Unreadable, document.NewPosition(1+countLineBreaks(text[:invalidOffset]), 1),
			"the file is not text in UTF-8, GB18030, or UTF-16 with a byte order mark")
	}
	return text, nil
}
