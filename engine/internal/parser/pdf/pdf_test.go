package pdf

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/tetratelabs/wazero"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
	"github.com/rulegate/evaluate/engine/internal/parser/pdf/pdftest"
)

func readBytes(content []byte, lim *limits.Limits) (*Document, error) {
	return Read(io.NewSectionReader(bytes.NewReader(content), 0, int64(len(content))), lim)
}

func TestRead(t *testing.T) {
	pages := []pdftest.Page{{Text: "摘要\nTwo 1.5"}, {Width: 612, Height: 792, Commenter: "Wu"}, {Text: "abc", Garbled: true}}
	got, err := readBytes(pdftest.File{Pages: pages, Author: "Li", Creator: "张 &amp; 李"}.Bytes(), limits.Default())
	expected := &Document{
		Pages: []Page{
			{595, 842, "摘要\nTwo 1.5", false, nil},
			{612, 792, "", false, []string{"Wu", "Why?"}},
			{595, 842, "abc", true, nil},
		},
		Properties: map[string]string{"Author": "Li", "xmp:creator": "张 & 李"},
	}
	if err != nil || !reflect.DeepEqual(got, expected) {
		t.Errorf("got %+v (error: %v), expected %+v", got, err, expected)
	}
	if got, err = readBytes(pdftest.File{Pages: pages, Locked: true}.Bytes(), limits.Default()); err != nil || !got.Locked {
		t.Errorf("got %+v (error: %v), expected a locked file", got, err)
	}
}

func TestReadErrors(t *testing.T) {
	page := pdftest.Page{Text: strings.Repeat("text\n", 40)}
	long := pdftest.File{Pages: make([]pdftest.Page, 5000)}.Bytes()
	isVerified := pdftest.File{Pages: []pdftest.Page{page}}.Bytes()
	for expected, test := range map[string]struct {
		content []byte
		limit   func(*limits.Limits)
	}{
		"not in the PDF format": {content: []byte("# Summary")},
		"cut short":             {content: isVerified[:30]},
		"page 1 of the PDF":     {content: bytes.Replace(isVerified, []byte("Kids[8 0 R"), []byte("Kids[9 0 R"), 1)},
		"pdf_bytes":             {isVerified, func(l *limits.Limits) { l.PDFBytes = len(isVerified) - 1 }},
		"text_bytes":            {isVerified, func(l *limits.Limits) { l.TextBytes = 9 }},
		"pdf_seconds":           {long, func(l *limits.Limits) { l.PDFSeconds = 0 }},
	} {
		lim := limits.Default()
		if test.limit != nil {
			test.limit(lim)
		}
		_, err := readBytes(test.content, lim)
		if readErr, ok := errors.AsType[*document.ReadError](err); !ok || !strings.Contains(readErr.Message, expected) {
			t.Errorf("got %v, expected %q", err, expected)
		}
		if _, err := readBytes(isVerified, limits.Default()); err != nil {
			t.Errorf("after %q, a sound file gives %v", expected, err)
		}
	}
}

// runTestModule compiles and runs a module whose function f gives 42.
func runTestModule(t *testing.T) {
	t.Helper()
	const module = "\x00asm\x01\x00\x00\x00\x01\x05\x01\x60\x00\x01\x7f\x03\x02\x01\x00\x07\x05\x01\x01f\x00\x00\x0a\x06\x01\x04\x00\x41\x2a\x0b"
	results, err := compileWithCache(func(cache wazero.CompilationCache) ([]uint64, error) {
		runtime := wazero.NewRuntimeWithConfig(t.Context(), wazero.NewRuntimeConfig().WithCompilationCache(cache))
		defer func() { must(0, runtime.Close(t.Context())) }()
		instance, err := runtime.Instantiate(t.Context(), []byte(module))
		if err != nil {
			return nil, err
		}
		return instance.ExportedFunction("f").Call(t.Context())
	})
	if err != nil || results[0] != 42 {
		t.Fatalf("got %v (error: %v), expected 42", results, err)
	}
}

func setCacheDir(t *testing.T, dir string) {
	t.Helper()
	t.Setenv("HOME", dir)
	t.Setenv("XDG_CACHE_HOME", dir)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestCorruptCacheIsRepaired(t *testing.T) {
	setCacheDir(t, t.TempDir())
	runTestModule(t)
	entry := listCacheEntries(filepath.Join(must(os.UserCacheDir()), "evaluate", "pdfium"))[0]
	isVerified, first := must(os.ReadFile(entry)), must(os.Stat(entry))
	if runTestModule(t); !must(os.Stat(entry)).ModTime().Equal(first.ModTime()) {
		t.Error("a sound entry was written again")
	}
	for i := range isVerified {
		damaged := bytes.Clone(isVerified)
		damaged[i] ^= 0x7f
		must(0, os.WriteFile(entry, damaged, 0o600))
		if runTestModule(t); !bytes.Equal(must(os.ReadFile(entry)), isVerified) {
			t.Fatalf("damage to byte %d was kept", i)
		}
	}
}

func TestWorksWithoutDiskCache(t *testing.T) {
	for _, dir := range []string{"", os.DevNull} {
		setCacheDir(t, dir)
		runTestModule(t)
	}
}
