package pack

import (
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/parallel"
	"github.com/rulegate/evaluate/engine/internal/language/rego"
)

// Compile compiles packages with their dependencies, and caches the program.
func (c *Catalog) Compile(packages ...string) (*rego.Program, error) {
	return c.programs.Get(strings.Join(packages, " "), func() (*rego.Program, error) {
		modules, data, err := c.loadDependencies(packages...)
		if err != nil {
			return nil, err
		}
		return c.Language.Compile(modules, data, rego.Trusted)
	})
}

// CompileWithTests compiles tests in their own language, with the rest of their packages and their dependencies.
func (c *Catalog) CompileWithTests(
	language *rego.Language, tests []*ast.Module, mode rego.CompileMode,
) (*rego.Program, error) {
	dataPaths := listReferencedPaths(tests)
	for _, module := range tests {
		dataPaths = append(dataPaths, getPackageName(module))
	}
	modules, data, err := c.loadDependencies(dataPaths...)
	if err != nil {
		return nil, err
	}
	return language.Compile(append(modules, tests...), data, mode)
}

// loadDependencies returns the modules and the library data at dataPaths, and all that they refer to transitively.
func (c *Catalog) loadDependencies(dataPaths ...string) (modules []*ast.Module, data ast.Object, err error) {
	isLoaded := map[*moduleFile]bool{}
	var libraryPaths []string
	for len(dataPaths) > 0 {
		var newFiles []*moduleFile
		for _, dataPath := range dataPaths {
			if isWithin(dataPath, libraryRoot) {
				libraryPaths = append(libraryPaths, dataPath)
			}
			files, err := c.findFiles(dataPath)
			if err != nil {
				return nil, nil, err
			}
			for _, file := range files {
				if !isLoaded[file] {
					isLoaded[file] = true
					newFiles = append(newFiles, file)
				}
			}
		}
		newModules, err := parallel.TryMap(newFiles, c.parseModule)
		if err != nil {
			return nil, nil, err
		}
		modules = append(modules, newModules...)
		dataPaths = listReferencedPaths(newModules)
	}
	data, err = c.loadLibrary(libraryPaths)
	return modules, data, err
}

func (c *Catalog) parseModule(file *moduleFile) (*ast.Module, error) {
	return c.modules.Get(file, func() (*ast.Module, error) {
		module, err := file.parse(c.Language)
		if err == nil {
			c.shadowing.rewriteModule(file, module)
		}
		return module, err
	})
}
