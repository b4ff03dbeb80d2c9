package main

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"testing/fstest"
)

// createWorkspace returns a directory with the action exceed.limit, and the files that make it exceed limit.
func (c limitCase) createWorkspace(t *testing.T, limit int, settings string) string {
	t.Helper()
	const manifest = "description: Exceeds a limit.\nstate: .state\nactions: {limit: {description: Exceed it.}}\n"
	root := t.TempDir()
	files := fstest.MapFS{
		".evaluate.yaml":             {Data: []byte(settings)},
		"policies/exceed/pack.yaml":  {Data: []byte(manifest)},
		"policies/exceed/limit.rego": {Data: []byte("package exceed.do.limit\n\n" + c.rules + "\n")},
	}
	if c.file != "" {
		files[c.file] = &fstest.MapFile{Data: []byte(c.content(limit + 1))}
	}
	err := os.CopyFS(root, files)
	switch c.key {
	case "files":
		for i := range limit {
			err = errors.Join(err, os.WriteFile(filepath.Join(root, strconv.Itoa(i)), nil, 0o600))
		}
	case "lock_seconds":
		dir, openErr := os.Open(root)
		t.Cleanup(func() { _ = dir.Close() })
		err = errors.Join(err, openErr, syscall.Flock(int(dir.Fd()), syscall.LOCK_EX))
	}
	if err != nil {
		t.Fatal(err)
	}
	return root
}

// buildZip takes alternating member names and contents. Writing to memory cannot fail.
func buildZip(members ...string) string {
	var buffer strings.Builder
	archive := zip.NewWriter(&buffer)
	for i := 0; i < len(members); i += 2 {
		member, _ := archive.Create(members[i])
		_, _ = io.WriteString(member, members[i+1])
	}
	_ = archive.Close()
	return buffer.String()
}

func buildWorkbook(rows string) string {
	return buildZip(
		"_rels/.rels", `<R><Relationship Type="x/officeDocument" Target="book.xml"/></R>`,
		"_rels/book.xml.rels", `<R><Relationship Id="a" Type="x/worksheet" Target="sheet.xml"/></R>`,
		"book.xml", `<workbook><sheets><sheet name="S" r:id="a"/></sheets></workbook>`,
		"sheet.xml", "<worksheet><sheetData>"+rows+"</sheetData></worksheet>",
	)
}

// buildSlowPDF returns a PDF with thousands of pages, which share a long stream that draws nothing.
func buildSlowPDF() string {
	const pages = 5000
	stream := strings.Repeat("q Q\n", 500_000)
	return fmt.Sprintf(`%%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Count %d/Kids[%s]>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 99 99]/Contents 4 0 R>> endobj
4 0 obj <</Length %d>> stream
%sendstream endobj
trailer <</Root 1 0 R>>
`, pages, strings.Repeat("3 0 R ", pages), len(stream), stream)
}
