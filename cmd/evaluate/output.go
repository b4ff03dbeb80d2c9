package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/rulegate/evaluate/engine/report"
)

const standardOutput = "-"

// conftestFormats are the values of conftest's --output that are not report formats.
var conftestFormats = []string{"stdout", "table", "tap", "azuredevops"}

// reportOutput is a format and its destination.
type reportOutput struct {
	format, path string
	// stream is set if path is standard output or standard error, which are never replaced.
	stream *os.File
}

// outputFlags collects --format and --output.
type outputFlags struct {
	formats, paths []string
	// formatIndexes contains, for each path, the index of the last format before it, or -1.
	formatIndexes []int
}

func (c *command) addOutputFlags() *outputFlags {
	flags := &outputFlags{}
	names := report.FormatNames()
	usage := fmt.Sprintf("write the report as `FORMAT`: %s (repeatable; default %s)", strings.Join(names, ", "), names[0])
	c.Func("format", usage, func(value string) error {
		flags.formats = append(flags.formats, value)
		return (&enumValue{allowed: names}).Set(value)
	})
	const outputUsage = "write the preceding --format to `FILE` instead of standard output (repeatable)"
	c.Func("output", outputUsage, func(value string) error {
		flags.paths = append(flags.paths, value)
		flags.formatIndexes = append(flags.formatIndexes, len(flags.formats)-1)
		return rejectFormatName(value)
	})
	return flags
}

func rejectFormatName(path string) error {
	switch {
	case slices.Contains(report.FormatNames(), path):
		return fmt.Errorf("expected a file; use --format %s, or --output ./%[1]s for a file of that name", path)
	case slices.Contains(conftestFormats, path):
		return fmt.Errorf("expected a file; use --format with one of %s, or --output ./%s for a file of that name",
			strings.Join(report.FormatNames(), ", "), path)
	}
	return nil
}

// pairOutputs pairs formats and paths in order if their counts are equal.
// Otherwise it pairs each path with the preceding format.
func (f *outputFlags) pairOutputs() ([]reportOutput, error) {
	formats := f.formats
	if len(formats) == 0 {
		formats = report.FormatNames()[:1]
	}
	outputs := make([]reportOutput, len(formats))
	for i, format := range formats {
		outputs[i] = reportOutput{format: format, path: standardOutput}
	}
	for i, path := range f.paths {
		index := f.formatIndexes[i]
		if len(f.paths) == len(formats) {
			index = i
		} else if index < 0 || slices.Contains(f.formatIndexes[:i], index) {
			return nil, fmt.Errorf("--output %s has no --format of its own; "+
				"use --format FORMAT --output FILE for each report", path)
		}
		if path != "" {
			outputs[index].path = path
		}
	}
	return outputs, nil
}

// resolveOutputs rejects an output that may not be replaced, or that shares its file with another or with baselinePath.
func resolveOutputs(outputs []reportOutput, baselinePath string) error {
	flagsByTarget := map[string]string{}
	if baselinePath != "" {
		target, _ := report.ResolveOutput(baselinePath) // an existing baseline is not a report, and is rejected below
		flagsByTarget[target] = "--write-baseline"
	}
	for i := range outputs {
		output := &outputs[i]
		target, err := output.resolveTarget()
		if err != nil {
			return fmt.Errorf("cannot write the report: %w", err)
		}
		if earlier, ok := flagsByTarget[target]; ok {
			return fmt.Errorf("%s and --format %s both write to %s; give each --format its own --output",
				earlier, output.format, target)
		}
		flagsByTarget[target] = "--format " + output.format
	}
	return nil
}

// resolveTarget sets stream, and returns a name that is the same for all paths of one destination.
func (o *reportOutput) resolveTarget() (string, error) {
	switch {
	case o.path == standardOutput || o.path == "/dev/stdout" || isRedirectedTo(os.Stdout, o.path):
		o.stream = os.Stdout
		return "standard output", nil
	case o.path == "/dev/stderr" || isRedirectedTo(os.Stderr, o.path):
		o.stream = os.Stderr
		return "standard error", nil
	}
	return report.ResolveOutput(o.path)
}

// isRedirectedTo reports whether stream is open on the regular file at path.
func isRedirectedTo(stream *os.File, path string) bool {
	streamInfo, streamErr := stream.Stat()
	pathInfo, pathErr := os.Stat(path)
	return streamErr == nil && pathErr == nil && pathInfo.Mode().IsRegular() && os.SameFile(streamInfo, pathInfo)
}

// writeOutputs attempts every output, even after one fails.
func writeOutputs(result *report.Report, outputs []reportOutput) (err error) {
	for _, output := range outputs {
		writeReport := func(w io.Writer) error { return result.WriteFormat(w, output.format, supportsColor(w)) }
		if output.stream != nil {
			err = errors.Join(err, writeReport(output.stream))
		} else {
			err = errors.Join(err, report.WriteFile(output.path, writeReport))
		}
	}
	return err
}
