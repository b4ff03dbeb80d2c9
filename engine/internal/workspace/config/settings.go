package config

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/open-policy-agent/opa/v1/ast"
	"go.yaml.in/yaml/v4"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
	"github.com/rulegate/evaluate/engine/internal/base/message"
	"github.com/rulegate/evaluate/engine/internal/base/paths"
	"github.com/rulegate/evaluate/engine/internal/language/cue"
	yamlparser "github.com/rulegate/evaluate/engine/internal/parser/yaml"
	"github.com/rulegate/evaluate/engine/internal/workspace/snapshot"
)

// FileName is the settings file in the workspace root. Its schema is core.#Settings.
const FileName = ".evaluate.yaml"

// Settings configures the checks of a workspace. Its paths are relative to the root.
type Settings struct {
	Policy     stringList        `yaml:"policy"`
	Namespaces stringList        `yaml:"namespaces"`
	Data       stringList        `yaml:"data"`
	Packs      stringList        `yaml:"packs"`
	Ignore     []string          `yaml:"ignore"`
	Limits     limits.Limits     `yaml:"limits"`
	Baseline   string            `yaml:"baseline"`
	Rules      map[string]string `yaml:"rules"`
	Waive      []Waiver          `yaml:"waive"`

	dir  string
	file document.Document
}

// Waiver suppresses the findings of the matching rules and paths, up to and including the date Until.
type Waiver struct {
	Rule   string `yaml:"rule"`
	Path   string `yaml:"path"`
	Reason string `yaml:"reason"`
	Until  string `yaml:"until"`
}

// stringList is a list of strings that also accepts a single string.
type stringList []string

func (n *stringList) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*n = stringList{node.Value}
		return nil
	}
	return node.Decode((*[]string)(n))
}

// readSettings returns the settings of a snapshot's workspace, or the defaults if it has no settings file.
func readSettings(snap *snapshot.Snapshot, schemas *cue.Schemas) (*Settings, error) {
	settings := &Settings{Limits: *snap.Limits, dir: snap.Dir}
	if !paths.Exists(filepath.Join(snap.Dir, FileName)) {
		return settings, nil
	}
	displayPath := NewPathFormatter(snap.Dir).Format(FileName)
	// Resolving the name would take the lock before its timeout is known.
	entry := snapshot.Entry{Path: FileName, Real: FileName, Kind: snapshot.File}
	text, err := snap.ReadTextUncached(entry, document.YAML)
	if err != nil {
		return nil, document.WithPath(displayPath, err)
	}
	root, err := schemas.ParseValid("core.#Settings", displayPath, text)
	if err != nil || root.Kind == document.Null {
		return settings, err
	}
	settings.file = document.Document{Root: root, Files: []string{FileName}}
	if err := yaml.Unmarshal([]byte(yamlparser.WithKnownVersion(text.Content)), settings); err != nil {
		return nil, fmt.Errorf("%s: %w", displayPath, err)
	}
	for i, glob := range settings.Ignore {
		if !doublestar.ValidatePattern(glob) {
			return nil, fmt.Errorf("%s: %q under ignore is not a valid glob", displayPath, glob)
		}
		settings.Ignore[i] = path.Clean(glob)
	}
	return settings, nil
}

// Locate returns the location of the value at keys, each of which is a string or an index.
func (s *Settings) Locate(keys ...any) document.Location {
	pointer := make([]*ast.Term, len(keys))
	for i, key := range keys {
		pointer[i] = ast.NewTerm(ast.MustInterfaceToValue(key))
	}
	return s.file.Locate(pointer)
}

// WrapError prefixes err with the location of the value at keys.
func (s *Settings) WrapError(err error, keys ...any) error {
	location := s.Locate(keys...)
	location.Path = NewPathFormatter(s.dir).Format(location.Path)
	return fmt.Errorf("%s: %w", location, err)
}

// ResolvePath returns the display path for name, a value of the setting key. It must exist inside the workspace.
func (s *Settings) ResolvePath(key, name string) (string, error) {
	if !filepath.IsAbs(name) {
		name = filepath.Join(s.dir, name)
	}
	displayPath := name
	if relative, inside := paths.Relative(s.dir, name); inside {
		displayPath = NewPathFormatter(s.dir).Format(relative)
	}
	resolved, err := paths.RealPath(displayPath)
	if err == nil && !paths.IsWithin(resolved, s.dir) {
		err = fmt.Errorf("%s is outside the workspace; give it with --%s", message.Quote(displayPath), key)
	}
	if err != nil {
		return displayPath, s.WrapError(err, key)
	}
	return displayPath, nil
}

// Sources lists the policies and data that the settings add to a command, as display paths.
type Sources struct {
	Policies, Data, Namespaces []string
}

// ReadSources returns the sources in the settings of the workspace at dir.
func ReadSources(dir string, schemas *cue.Schemas) (Sources, error) {
	if !paths.Exists(filepath.Join(dir, FileName)) {
		return Sources{}, nil
	}
	snap, settings, err := Open(dir, schemas)
	if err != nil {
		return Sources{}, err
	}
	snap.Close()
	err = cmp.Or(settings.resolvePaths("policy", settings.Policy), settings.resolvePaths("data", settings.Data))
	return Sources{settings.Policy, settings.Data, settings.Namespaces}, err
}

// resolvePaths replaces each of names with the result of [Settings.ResolvePath].
func (s *Settings) resolvePaths(key string, names []string) (err error) {
	for i, name := range names {
		if names[i], err = s.ResolvePath(key, name); err != nil {
			return err
		}
	}
	return nil
}
