// Package scaffold creates a new pack from templates.
package scaffold

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"testing/fstest"
	"text/template"

	"github.com/rulegate/evaluate/engine/internal/base/message"
	"github.com/rulegate/evaluate/engine/internal/policy/pack"
)

//go:embed template
var templates embed.FS

// templateData is the input of the templates.
type templateData struct {
	Name, Package, Extends string
	// Gate is the last segment of the gate's package, and Rule is the last segment of RuleID.
	Gate, Rule, RuleID string
}

// RenderFiles returns the files of a new pack, relative to a policy root.
// If extends is set, the sample rule is added to the first gate of that pack that has no "each".
func RenderFiles(catalog *pack.Catalog, name, extends string) (fstest.MapFS, error) {
	if !regexp.MustCompile(`^[a-z][a-z0-9]*(-[a-z0-9]+)*$`).MatchString(name) {
		return nil, fmt.Errorf("a pack's name must be lower-case words joined by hyphens, not %s", message.Quote(name))
	}
	if catalog.IsNameTaken(name) {
		return nil, fmt.Errorf("the pack name %q is already in use", name)
	}
	data := templateData{
		Name: name, Package: pack.ToIdentifier(name), Extends: extends,
		Gate: "shape", Rule: "owners", RuleID: name + "/shape/owners",
	}
	if extends != "" {
		base, err := catalog.FindExtensible(extends)
		if err != nil {
			return nil, err
		}
		i := slices.IndexFunc(base.Gates, func(gate pack.GateSpec) bool { return gate.Each == "" })
		if i < 0 {
			return nil, fmt.Errorf("cannot add the sample rule: no gate of the pack %s checks a whole subject", extends)
		}
		data.Gate = pack.ToIdentifier(base.Gates[i].Name)
		data.Rule = name + "-owners"
		data.RuleID = path.Join(extends, base.Gates[i].Name, data.Rule)
	}
	return renderTemplates(data)
}

func renderTemplates(data templateData) (fstest.MapFS, error) {
	templateByPath := map[string]string{
		path.Join("policies", data.Name, pack.ManifestName):      "pack.yaml",
		path.Join("policies", data.Name, data.Gate+".rego"):      "gate.rego",
		path.Join("policies", data.Name, data.Gate+"_test.rego"): "test.rego",
		path.Join("schemas", data.Name, "owners.cue"):            "owners.cue",
		path.Join("library", data.Name, "sources.yaml"):          "sources.yaml",
	}
	if data.Extends == "" {
		templateByPath[path.Join("policies", data.Name, "no_team.txtar")] = "case.txtar"
	}
	parsed, err := template.ParseFS(templates, "template/*")
	if err != nil {
		return nil, err
	}
	files := fstest.MapFS{}
	for name, templateName := range templateByPath {
		var text bytes.Buffer
		if err := parsed.ExecuteTemplate(&text, templateName+".tmpl", data); err != nil {
			return nil, err
		}
		files[name] = &fstest.MapFile{Data: text.Bytes()}
	}
	return files, nil
}

// Write copies files to the policy root dir. It fails if one of the three directories of the pack name exists.
func Write(dir, name string, files fs.FS) error {
	var packDirs []string
	for _, top := range []string{"policies", "schemas", "library"} {
		packDir := filepath.Join(dir, top, name)
		if _, err := os.Lstat(packDir); err == nil {
			return fmt.Errorf("%s already exists; nothing was written", packDir)
		}
		packDirs = append(packDirs, packDir)
	}
	err := os.CopyFS(dir, files) // never overwrites a file
	if err != nil && !errors.Is(err, fs.ErrExist) {
		for _, packDir := range packDirs {
			_ = os.RemoveAll(packDir) // it did not exist before this call
		}
	}
	return err
}
