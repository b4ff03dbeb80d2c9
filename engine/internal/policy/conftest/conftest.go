// Package conftest loads Rego in conftest's convention, as the pack "policy": the deny, violation
// and warn rules of some packages, each of which is a gate, over one document at a time.
package conftest

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/parallel"
	"github.com/rulegate/evaluate/engine/internal/base/paths"
	"github.com/rulegate/evaluate/engine/internal/base/terms"
	"github.com/rulegate/evaluate/engine/internal/language/rego"
	"github.com/rulegate/evaluate/engine/internal/policy/pack"
)

// PackName is the first part of every id.
const PackName = "policy"

// DefaultNamespace is the package that runs if none is named.
const DefaultNamespace = "main"

// Sources locates plain Rego and its data. Each path is a file or a directory.
type Sources struct {
	Policies, Data []string
	// Namespaces contains globs of the packages to run.
	Namespaces []string
}

// Files returns the files that a load would read, and their tests.
func (s Sources) Files() (names []string) {
	addFiles := func(sourcePaths []string, isIncluded func(name string) bool) {
		for _, sourcePath := range sourcePaths {
			files, _ := listFiles(sourcePath, isIncluded) // Load reports the error
			names = append(names, files...)
		}
	}
	addFiles(s.Policies, isRego)
	addFiles(s.Data, IsData)
	return names
}

func isRego(name string) bool { return filepath.Ext(name) == ".rego" }

// Policy is all the plain Rego that the user provided.
type Policy struct {
	Gates []Gate
	// DataFiles is kept so that the credentials in them can be masked in findings.
	DataFiles []DataFile

	program *rego.Program
	data    ast.Object
	// readsFileInfo is set if a rule may read data.conftest.file, which needs a store for each file.
	readsFileInfo bool
}

// Load compiles the policies, with their data.
func Load(catalog *pack.Catalog, sources Sources) (*Policy, error) {
	catalog.Verdict.Precompile()
	isPolicyFile := func(name string) bool { return !rego.IsTestFile(name) }
	modules, err := ParseModules(catalog.Language, sources.Policies, isPolicyFile)
	if err != nil {
		return nil, err
	}
	policy := &Policy{readsFileInfo: slices.ContainsFunc(modules, mayReadFileInfo)}
	if policy.data, policy.DataFiles, err = loadDataFiles(sources.Data); err != nil {
		return nil, err
	}
	if policy.program, err = catalog.Language.Compile(modules, policy.data, rego.Checked); err != nil {
		return nil, err
	}
	if policy.Gates, err = buildGates(catalog.Verdict, modules, sources.Namespaces); err != nil {
		return nil, fmt.Errorf("%s %w", strings.Join(sources.Policies, ", "), err)
	}
	return policy, nil
}

// ParseModules parses the Rego files at sourcePaths whose names isIncluded accepts.
func ParseModules(
	language *rego.Language, sourcePaths []string, isIncluded func(name string) bool,
) ([]*ast.Module, error) {
	var names []string
	seen := map[string]bool{}
	for _, sourcePath := range sourcePaths {
		files, err := listFiles(sourcePath, func(name string) bool { return isRego(name) && isIncluded(name) })
		if err != nil {
			return nil, fmt.Errorf("the policy cannot be read: %w", err)
		}
		if len(files) == 0 {
			return nil, fmt.Errorf("%s contains no policy: no .rego file, and no policies/NAME/%s",
				sourcePath, pack.ManifestName)
		}
		for _, name := range files {
			realPath, err := paths.RealPath(name)
			if err != nil || !seen[realPath] {
				seen[realPath] = true
				names = append(names, name)
			}
		}
	}
	return parallel.TryMap(names, func(name string) (*ast.Module, error) {
		source, err := os.ReadFile(name) //nolint:gosec // the user named this policy
		if err != nil {
			return nil, fmt.Errorf("the policy cannot be read: %w", err)
		}
		return language.Parse(name, source)
	})
}

// FindRegoFile returns a Rego file at or below a path, or "" if there is none.
func FindRegoFile(sourcePath string) string {
	names, _ := listFiles(sourcePath, isRego) // a missing path has no Rego file
	return cmp.Or(names...)
}

func listFiles(sourcePath string, isIncluded func(name string) bool) (names []string, err error) {
	if info, err := os.Stat(sourcePath); err == nil && info.IsDir() {
		sourcePath += string(filepath.Separator) // so that a link to a directory is entered
	}
	err = filepath.WalkDir(sourcePath, func(name string, entry os.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && isIncluded(name) {
			names = append(names, name)
		}
		return err
	})
	return names, err
}

// ProgramForFile returns the program in which data.conftest.file describes a file in the workspace at dir.
func (p *Policy) ProgramForFile(dir, name string) *rego.Program {
	if !p.readsFileInfo {
		return p.program
	}
	absolute := filepath.Join(dir, name)
	data := ast.NewObject()
	p.data.Foreach(data.Insert)
	data.Insert(ast.InternedTerm(fileInfoRoot), buildFileInfo(filepath.Base(absolute), filepath.Dir(absolute)))
	return p.program.WithData(data)
}

const fileInfoRoot = "conftest"

func buildFileInfo(name, dir string) *ast.Term {
	return ast.ObjectTerm(terms.TermField("file", ast.ObjectTerm(terms.Field("name", name), terms.Field("dir", dir))))
}

func mayReadFileInfo(module *ast.Module) (mayRead bool) {
	ast.WalkRefs(module, func(ref ast.Ref) bool {
		prefix := ref.ConstantPrefix()
		if ref[0].Equal(ast.DefaultRootDocument) && (len(prefix) == 1 || prefix[1].Equal(ast.InternedTerm(fileInfoRoot))) {
			mayRead = true
		}
		return mayRead
	})
	return mayRead
}
