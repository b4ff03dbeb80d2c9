// Package rego compiles and evaluates Rego more strictly than OPA does by default, so that a broken rule cannot pass:
// a reference to undefined data is a compile error, and a builtin that fails is an evaluation error.
package rego

import (
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"

	"github.com/rulegate/evaluate/engine/internal/base/document"
)

// Language is Rego with the engine's builtins, and without the network, the clock or randomness.
type Language struct {
	Capabilities *ast.Capabilities
	// EnablePrint keeps calls of print(). It is off when only built-in packs are loaded, since they have none.
	EnablePrint bool
	builtins    map[string]*topdown.Builtin
}

// NewLanguage returns the language with functions as additional builtins.
func NewLanguage[S Session](functions []Function[S]) *Language {
	language := &Language{Capabilities: ast.CapabilitiesForThisVersion(), builtins: map[string]*topdown.Builtin{}}
	allowed := slices.DeleteFunc(language.Capabilities.Builtins, func(standard *ast.Builtin) bool {
		readsClock := strings.HasPrefix(standard.Name, "crypto.x509.parse_and_verify") // though OPA does not mark it so
		return standard.IsNondeterministic() || readsClock
	})
	for _, function := range functions {
		bound := function.bind()
		language.builtins[function.Name] = bound
		allowed = append(allowed, bound.Decl)
	}
	language.Capabilities.Builtins, language.Capabilities.AllowNet = allowed, []string{}
	return language
}

// Parse parses one file. name is the file name in errors.
func (l *Language) Parse(name string, source []byte) (*ast.Module, error) {
	text := document.Decode(source)
	if err := text.CheckEncoding(document.Unicode); err != nil {
		return nil, document.WithPath(name, err)
	}
	module, err := ast.ParseModuleWithOpts(name, text.Content, ast.ParserOptions{
		Capabilities: l.Capabilities, RegoVersion: ast.RegoV1, ProcessAnnotation: true,
	})
	return module, formatErrors(err)
}

// CompileMode selects the checks that run during compilation.
type CompileMode int

// The compile modes, from least to most strict.
const (
	// Trusted is for the built-in packs, whose tests compile them as Strict.
	Trusted CompileMode = iota
	// Checked also checks types, recursion, rule conflicts and references to undefined data.
	Checked
	// Strict also rejects unused variables and imports.
	Strict
)

// Compile compiles modules. data is the base document that they can read.
func (l *Language) Compile(modules []*ast.Module, data ast.Object, mode CompileMode) (*Program, error) {
	compiler := ast.NewCompiler().WithCapabilities(l.Capabilities).WithStrict(mode == Strict).
		WithEnablePrintStatements(l.EnablePrint).
		WithSkipStages(ast.StageBuildRequiredCapabilities, ast.StageCheckUnsafeBuiltins)
	if mode == Trusted {
		compiler.WithSkipStages(ast.StageCheckTypes, ast.StageCheckRecursion, ast.StageCheckRuleConflicts,
			ast.StageCheckDeprecatedBuiltins, ast.StageCheckUndefinedFuncs, ast.StageCheckSafetyRuleHeads,
			ast.StageCheckKeywordOverrides, ast.StageCheckDuplicateImports, ast.StageCheckVoidCalls,
			ast.StageSetAnnotationSet, ast.StageSetGraph)
	}
	allowUndefinedCalls(compiler)
	byFile := map[string]*ast.Module{}
	for _, module := range modules {
		byFile[module.Package.Location.File] = module
	}
	compiler.Compile(byFile)
	if compiler.Failed() {
		errs := limitErrors(compiler.Errors)
		l.addSuggestions(errs, byFile)
		return nil, formatErrors(errs)
	}
	if mode != Trusted {
		if err := checkReferences(compiler, data); err != nil {
			return nil, err
		}
	}
	compiled := &Program{language: l, compiler: compiler, sourceModules: byFile, indexes: newIndexFilter(l, compiler)}
	return compiled.WithData(data), nil
}
