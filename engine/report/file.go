package report

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rulegate/evaluate/engine/internal/base/atomicfile"
)

// ResolveOutput returns the absolute path that [WriteFile] would write for name. It returns an error unless name is
// missing, empty, a device, a pipe or an earlier report.
func ResolveOutput(name string) (string, error) {
	info, err := os.Stat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return "", err
	case info.IsDir():
		return "", fmt.Errorf("%s is a directory", name)
	case !info.Mode().IsRegular():
		return filepath.Abs(name)
	case info.Size() > 0:
		if err := requireReport(name, info.Size()); err != nil {
			return "", err
		}
	}
	return atomicfile.ResolveTarget(name)
}

func requireReport(name string, size int64) error {
	file, err := os.Open(name) //nolint:gosec // the user named this file
	if err != nil {
		return err
	}
	defer file.Close()
	isReport, err := IsReport(file, size)
	if err == nil && !isReport {
		return fmt.Errorf("%s is not a report of %s and is not overwritten; specify another file, or remove it", name, toolName)
	}
	return err
}

// WriteFile writes the output of writeReport, such as [Report.WriteJSON], to a name that [ResolveOutput] accepts.
// A regular file is replaced atomically, and keeps its mode and owner.
func WriteFile(name string, writeReport func(io.Writer) error) error {
	if _, err := ResolveOutput(name); err != nil {
		return err
	}
	if info, err := os.Stat(name); err != nil || info.Mode().IsRegular() {
		return atomicfile.Write(name, writeReport)
	}
	stream, err := os.OpenFile(name, os.O_WRONLY, 0) //nolint:gosec // the user named this device or pipe
	if err != nil {
		return err
	}
	return errors.Join(writeReport(stream), stream.Close())
}
