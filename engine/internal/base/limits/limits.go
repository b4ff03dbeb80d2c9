// Package limits defines the size, depth and time limits on input.
package limits

import (
	"fmt"
	"time"
)

// Mebibyte is the unit of the default sizes.
const Mebibyte = 1 << 20

// FormatSize formats a byte count for a message.
func FormatSize(bytes int) string {
	if bytes%Mebibyte == 0 {
		return fmt.Sprintf("%d MiB", bytes/Mebibyte)
	}
	return fmt.Sprintf("%d bytes", bytes)
}

// Limits has one field for each key under "limits" in the workspace's settings.
type Limits struct {
	YAMLBytes         int `yaml:"yaml_bytes"`
	JSONBytes         int `yaml:"json_bytes"`
	TOMLBytes         int `yaml:"toml_bytes"`
	MarkdownBytes     int `yaml:"markdown_bytes"`
	PythonBytes       int `yaml:"python_bytes"`
	XMLBytes          int `yaml:"xml_bytes"`
	TextBytes         int `yaml:"text_bytes"`
	PDFBytes          int `yaml:"pdf_bytes"`
	ArchiveBytes      int `yaml:"archive_bytes"`
	ArchiveMembers    int `yaml:"archive_members"`
	TableCells        int `yaml:"table_cells"`
	TableColumns      int `yaml:"table_columns"`
	TemplateBytes     int `yaml:"template_bytes"`
	RenderedBytes     int `yaml:"rendered_bytes"`
	TemplateRange     int `yaml:"template_range"`
	Nesting           int `yaml:"nesting"`
	AliasNodes        int `yaml:"alias_nodes"`
	NumberDigits      int `yaml:"number_digits"`
	NumberExponent    int `yaml:"number_exponent"`
	Files             int `yaml:"files"`
	ParseSeconds      int `yaml:"parse_seconds"`
	PDFSeconds        int `yaml:"pdf_seconds"`
	EvaluationSeconds int `yaml:"evaluation_seconds"`
	LockSeconds       int `yaml:"lock_seconds"`
	Rounds            int `yaml:"rounds"`
	RunSeconds        int `yaml:"run_seconds"`
	RunOutputBytes    int `yaml:"run_output_bytes"`
}

// Default returns the limits of a workspace that sets none.
func Default() *Limits {
	return &Limits{
		YAMLBytes:         16 * Mebibyte,
		JSONBytes:         64 * Mebibyte,
		TOMLBytes:         16 * Mebibyte,
		MarkdownBytes:     4 * Mebibyte,
		PythonBytes:       4 * Mebibyte,
		XMLBytes:          128 * Mebibyte,
		TextBytes:         128 * Mebibyte,
		PDFBytes:          128 * Mebibyte,
		ArchiveBytes:      512 * Mebibyte,
		ArchiveMembers:    10_000,
		TableCells:        10_000_000,
		TableColumns:      200_000,
		TemplateBytes:     1 * Mebibyte,
		RenderedBytes:     16 * Mebibyte,
		TemplateRange:     100_000,
		Nesting:           200,
		AliasNodes:        1_000_000,
		NumberDigits:      4300,
		NumberExponent:    1000,
		Files:             1_000_000,
		ParseSeconds:      10,
		PDFSeconds:        30,
		EvaluationSeconds: 60,
		LockSeconds:       30,
		Rounds:            10_000,
		RunSeconds:        600,
		RunOutputBytes:    16 * Mebibyte,
	}
}

// ParseTimeout is how long one Markdown, Python or Word file may take to parse.
func (l *Limits) ParseTimeout() time.Duration { return time.Duration(l.ParseSeconds) * time.Second }

// LockTimeout is how long a command waits for another to release the workspace.
func (l *Limits) LockTimeout() time.Duration { return time.Duration(l.LockSeconds) * time.Second }

// EvaluationTimeout is how long the rules may spend on one subject.
func (l *Limits) EvaluationTimeout() time.Duration {
	return time.Duration(l.EvaluationSeconds) * time.Second
}
