package config

import (
	"os"
	"path/filepath"

	"go.yaml.in/yaml/v4"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
	"github.com/rulegate/evaluate/engine/internal/base/paths"
	yamlparser "github.com/rulegate/evaluate/engine/internal/parser/yaml"
)

// DeclaredPaths lists the absolute paths that a settings file names.
type DeclaredPaths struct {
	Baselines, Policies, Data []string
	// Namespaces selects the packages of plain Rego in Policies.
	Namespaces []string
}

// ReadDeclaredPaths returns the paths in the settings of dir. It does not validate them, so it also works
// while a policy does not load. Settings that do not parse name no paths, and let no check pass.
func ReadDeclaredPaths(dir string) DeclaredPaths {
	var settings struct {
		Baseline   stringList `yaml:"baseline"`
		Policy     stringList `yaml:"policy"`
		Data       stringList `yaml:"data"`
		Namespaces stringList `yaml:"namespaces"`
	}
	source := readSmallFile(filepath.Join(dir, FileName))
	text := yamlparser.WithKnownVersion(document.Decode(source).Content)
	if err := yaml.Unmarshal([]byte(text), &settings); err != nil {
		return DeclaredPaths{}
	}
	return DeclaredPaths{
		Baselines: settings.Baseline.resolve(dir), Policies: settings.Policy.resolve(dir),
		Data: settings.Data.resolve(dir), Namespaces: settings.Namespaces,
	}
}

// resolve makes each name absolute. A relative name is relative to dir.
func (n *stringList) resolve(dir string) (absolutePaths []string) {
	for _, name := range *n {
		absolutePaths = append(absolutePaths, paths.JoinUnlessAbsolute(dir, name))
	}
	return absolutePaths
}

// readSmallFile returns nil unless osPath is a readable regular file within the default size limit for YAML.
func readSmallFile(osPath string) []byte {
	info, err := os.Stat(osPath)
	if err != nil || !info.Mode().IsRegular() || info.Size() > int64(limits.Default().YAMLBytes) {
		return nil
	}
	content, _ := os.ReadFile(osPath) //nolint:gosec // callers pass fixed file names
	return content
}
