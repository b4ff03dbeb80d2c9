package table_test

import (
	"archive/zip"
	"bytes"
	"io"
	"testing"

	"github.com/rulegate/evaluate/engine/internal/base/limits"
	"github.com/rulegate/evaluate/engine/internal/parser/table"
)

func openBytes(content []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(content), 0, int64(len(content)))
}

func TestRewritePreservesCSVEncoding(t *testing.T) {
	lim := limits.Default()
	for original, expected := range map[string]string{
		"\ufeffa;b\r\n1;\"2\"\r\n":           "\ufeffa;b\r\n1;9\r\n",
		"\xd6\xdc,b\n1,2":                    "\xd6\xdc,b\n1,9",
		"\xff\xfea\x00\n\x001\x00,\x002\x00": "\xff\xfea\x00\n\x001\x00,\x009\x00",
	} {
		actual, err := table.Rewrite("a.csv", openBytes([]byte(original)), []table.Edit{{Cell: "B2", Text: "9"}}, lim)
		if err != nil || string(actual) != expected {
			t.Errorf("Rewrite(%q) = %q, %v, expected %q", original, actual, err, expected)
		}
	}
	if _, err := table.Rewrite("a.csv", openBytes([]byte("a\n")), []table.Edit{{Cell: "B2"}}, lim); err == nil {
		t.Error("expected an error for an edit of a blank cell")
	}
}

func TestRewrittenWorkbookEqualsEditedBook(t *testing.T) {
	var original bytes.Buffer
	archive := zip.NewWriter(&original)
	for name, content := range map[string]string{
		"_rels/.rels":      `<Relationships><Relationship Id="m" Type="x/officeDocument" Target="w.xml"/></Relationships>`,
		"_rels/w.xml.rels": `<Relationships><Relationship Id="s" Type="x/worksheet" Target="s.xml"/></Relationships>`,
		"w.xml":            `<workbook xmlns:r="r"><sheets><sheet name="Plan" r:id="s"/></sheets></workbook>`,
		"s.xml": `<x:worksheet xmlns:x="x"><x:sheetData><x:row><x:c><x:v>1</x:v></x:c><x:c><x:v>2</x:v></x:c></x:row>` +
			`<x:row r="3"><x:c r="B3"><x:v>3</x:v></x:c><x:c><x:v>4</x:v></x:c></x:row></x:sheetData></x:worksheet>`,
	} {
		writer, _ := archive.Create(name) // writing to a buffer never fails
		_, _ = io.WriteString(writer, content)
	}
	_ = archive.Close()
	lim := limits.Default()
	edits := []table.Edit{
		{Sheet: "Plan", Cell: "A1"}, {Sheet: "Plan", Cell: "B1", Text: "a<b"}, {Sheet: "Plan", Cell: "C3", Text: "-7.5"},
	}
	book, err := table.Read("a.xlsx", openBytes(original.Bytes()), lim)
	if err != nil {
		t.Fatal(err)
	}
	content, err := table.Rewrite("a.xlsx", openBytes(original.Bytes()), edits, lim)
	if err != nil {
		t.Fatal(err)
	}
	rewritten, err := table.Read("a.xlsx", openBytes(content), lim)
	if err != nil {
		t.Fatal(err)
	}
	if rewritten.Digest() != book.WithEdits(edits).Digest() || rewritten.Digest() == book.Digest() {
		t.Errorf("the rewritten cells are %q, expected %q", rewritten.Text(), book.WithEdits(edits).Text())
	}
}
