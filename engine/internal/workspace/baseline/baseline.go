// Package baseline reads and writes baseline files, which list the existing findings that a workspace accepts.
package baseline

import (
	"bytes"
	"cmp"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/rulegate/evaluate/engine/internal/base/atomicfile"
	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
	"github.com/rulegate/evaluate/engine/internal/base/terms"
	"github.com/rulegate/evaluate/engine/internal/parser"
)

const formatVersion = 1

// entryOptions defines the stored encoding of an entry. Invalid UTF-8 in a path is stored as U+FFFD.
var entryOptions = json.JoinOptions(
	jsontext.SpaceAfterColon(true), jsontext.SpaceAfterComma(true), jsontext.AllowInvalidUTF8(true),
)

// Entry represents the findings that share a fingerprint.
type Entry struct {
	// Path is relative to the workspace root.
	Path        string `json:"path"`
	Rule        string `json:"rule"`
	Message     string `json:"message"`
	Count       int    `json:"count"`
	Fingerprint string `json:"fingerprint"`
	// ContentSHA256 is set for a finding about a file's entire content, such as a parse error.
	// The entry then applies only while the file has this digest.
	ContentSHA256 string `json:"content_sha256,omitempty"`
	// Position is the entry's position in the baseline file.
	Position document.Position `json:"-"`
}

// Read returns the entries of a file, by fingerprint.
func Read(name string, sizeLimits *limits.Limits) (map[string]Entry, error) {
	root, err := parseFile(name, sizeLimits)
	if err != nil {
		return nil, document.WithPath(name, err)
	}
	newError := func(node *document.Node, text string) error {
		return fmt.Errorf("%s: %s", document.Location{Path: name, Position: node.Position}, text)
	}
	versionNode, findings := root.Member("baseline_version"), root.Member("findings")
	if versionNode == nil || findings == nil || findings.Kind != document.List {
		return nil, newError(&root, "this is no baseline: it needs baseline_version and a list of findings")
	}
	if actual := versionNode.Term().String(); actual != fmt.Sprint(formatVersion) {
		return nil, newError(versionNode,
			fmt.Sprintf("the baseline has version %s, and this evaluate reads version %d", actual, formatVersion))
	}
	entries := make(map[string]Entry, len(findings.Children))
	for i := range findings.Children {
		entry, ok := decodeEntry(&findings.Children[i])
		if !ok {
			return nil, newError(&findings.Children[i],
				"an entry needs a path, a rule, a message, a fingerprint and a count of 1 or more")
		}
		// Merging two branches can duplicate an entry, so the counts are not added.
		if entry.Count > entries[entry.Fingerprint].Count {
			entries[entry.Fingerprint] = entry
		}
	}
	return entries, nil
}

func parseFile(name string, sizeLimits *limits.Limits) (document.Node, error) {
	info, err := os.Stat(name)
	if err != nil {
		return document.Node{}, fmt.Errorf("the baseline cannot be read: %w", errors.Unwrap(err))
	}
	if !info.Mode().IsRegular() {
		return document.Node{}, errors.New("a baseline must be a regular file")
	}
	if info.Size() > int64(parser.MaxBytes(document.JSON, sizeLimits)) {
		return document.Node{}, fmt.Errorf("the baseline is larger than %d bytes (limit: json_bytes)",
			parser.MaxBytes(document.JSON, sizeLimits))
	}
	source, err := os.ReadFile(name) //nolint:gosec // the user named this file
	if err != nil {
		return document.Node{}, fmt.Errorf("the baseline cannot be read: %w", errors.Unwrap(err))
	}
	return parser.Parse(document.Decode(source), document.Options{Format: document.JSON}, sizeLimits)
}

func decodeEntry(node *document.Node) (Entry, bool) {
	memberText := func(key string) string {
		if member := node.Member(key); member != nil {
			return terms.KeyText(member.Term())
		}
		return ""
	}
	entry := Entry{
		Path: memberText("path"), Rule: memberText("rule"), Message: memberText("message"),
		Fingerprint: memberText("fingerprint"), ContentSHA256: memberText("content_sha256"), Position: node.Position,
	}
	entry.Count, _ = strconv.Atoi(memberText("count"))
	return entry, entry.Count > 0 && entry.Path != "" && entry.Rule != "" && entry.Fingerprint != ""
}

// ReadForUpdate is [Read] for a file that is about to be replaced, and so may be absent or empty.
func ReadForUpdate(name string, sizeLimits *limits.Limits) (map[string]Entry, error) {
	info, err := os.Stat(name)
	if errors.Is(err, fs.ErrNotExist) || (err == nil && info.Mode().IsRegular() && info.Size() == 0) {
		return map[string]Entry{}, nil
	}
	entries, err := Read(name, sizeLimits)
	if err != nil {
		return nil, fmt.Errorf("%w\nonly a baseline is replaced by a baseline: name another file, or remove this one", err)
	}
	return entries, nil
}

// Write atomically replaces the file name. It sorts entries and writes one on each line, which keeps diffs readable.
func Write(name string, entries []Entry) error {
	slices.SortFunc(entries, func(a, b Entry) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), strings.Compare(a.Rule, b.Rule),
			strings.Compare(a.Message, b.Message), strings.Compare(a.Fingerprint, b.Fingerprint))
	})
	var text bytes.Buffer
	fmt.Fprintf(&text, "{\n  \"baseline_version\": %d,\n  \"findings\": [", formatVersion)
	for i := range entries {
		if i > 0 {
			text.WriteByte(',')
		}
		text.WriteString("\n    ")
		if err := json.MarshalWrite(&text, &entries[i], entryOptions); err != nil {
			return err
		}
	}
	text.WriteString("\n  ]\n}\n")
	if err := atomicfile.WriteFile(name, text.Bytes()); err != nil {
		return fmt.Errorf("%s: the baseline cannot be written: %w", name, cmp.Or(errors.Unwrap(err), err))
	}
	return nil
}
