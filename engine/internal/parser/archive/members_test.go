package archive_test

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/rulegate/evaluate/engine/internal/base/limits"
	"github.com/rulegate/evaluate/engine/internal/parser/archive"
)

func buildUnusualZip(t *testing.T) []byte {
	t.Helper()
	link := zip.FileHeader{Name: "link"}
	link.SetMode(fs.ModeSymlink)
	var compressed bytes.Buffer
	writer := zip.NewWriter(&compressed)
	for _, header := range []zip.FileHeader{
		{Name: "\xbd\xe1\xb9\xfb"},
		{Name: "../结果", NonUTF8: true},
		{Name: "secret", Flags: 1},
		link,
	} {
		member, err := writer.CreateHeader(&header)
		if err == nil {
			_, err = member.Write([]byte("content"))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if _, err := writer.Create("/folder/"); errors.Join(err, writer.Close()) != nil {
		t.Fatal("the zip cannot be made")
	}
	return compressed.Bytes()
}

func listMembers(compressed []byte, lim *limits.Limits) ([]archive.Member, error) {
	return archive.Members(io.NewSectionReader(bytes.NewReader(compressed), 0, int64(len(compressed))), lim)
}

func TestMemberNamesAreNotSanitized(t *testing.T) {
	hash := fmt.Sprintf("%x", sha256.Sum256([]byte("content")))
	expected := []archive.Member{
		{Name: "结果", SHA256: hash},
		{Name: "../结果", SHA256: hash},
		{Name: "secret", Encrypted: true},
		{Name: "link", SHA256: hash, Link: true},
		{Name: "/folder/"},
	}
	if got, err := listMembers(buildUnusualZip(t), limits.Default()); !slices.Equal(got, expected) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestMembersOfCorruptZip(t *testing.T) {
	compressed, few := buildUnusualZip(t), limits.Default()
	few.ArchiveMembers = 4
	if _, err := listMembers(compressed, few); !strings.Contains(fmt.Sprint(err), "archive_members") {
		t.Errorf("got %v", err)
	}
	if _, err := listMembers(bytes.Replace(compressed, []byte("content"), []byte("CONTENT"), 1),
		limits.Default()); !strings.Contains(fmt.Sprint(err), "checksum") {
		t.Errorf("got %v", err)
	}
	for size := range compressed {
		if _, err := listMembers(compressed[:size], limits.Default()); !strings.Contains(fmt.Sprint(err), "damaged") {
			t.Fatalf("cut at %d: got %v", size, err)
		}
	}
}
