package pack

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/message"
	"github.com/rulegate/evaluate/engine/internal/language/rego"
)

// Validate loads and compiles all of a pack, and returns its errors.
func (c *Catalog) Validate(pack *Pack, mode rego.CompileMode) error {
	if _, err := pack.loadCommands(); err != nil {
		return err
	}
	if err := cmp.Or(pack.checkReferences(), pack.checkCommands()); err != nil {
		return pack.locateError(err)
	}
	if len(pack.Gates) > 0 && len(pack.Markers) == 0 && pack.Name != CoreName {
		err := errors.New(`the pack has gates but no markers, so it would never run; add "markers" or "extends"`)
		return pack.locateError(err, "gates")
	}
	modules, data, err := c.loadDependencies(pack.Package())
	if err != nil {
		return err
	}
	if err := c.checkNames(pack, modules); err != nil {
		return err
	}
	if _, err := c.Language.Compile(modules, data, mode); err != nil {
		// With the whole library, the error can suggest a file that nothing refers to.
		if _, wholeLibrary, loadErr := c.loadDependencies(pack.Package(), libraryRoot); loadErr == nil {
			_, errWithSuggestion := c.Language.Compile(modules, wholeLibrary, mode)
			err = cmp.Or(errWithSuggestion, err)
		}
		return err
	}
	if err := checkUndeclaredGates(pack, modules); err != nil {
		return err
	}
	_, err = c.LoadGates(pack)
	return errors.Join(err, c.validateExtension(pack), cmp.Or(c.Schemas.Vet(pack.Name), c.checkExamples(pack)),
		checkEntryPoints(pack, modules))
}

// checkEntryPoints rejects a package that does not define the rule which the engine queries.
func checkEntryPoints(pack *Pack, modules []*ast.Module) error {
	isDefined := map[string]bool{}
	for _, module := range modules {
		isDefined[getPackageName(module)] = true
		for _, rule := range module.Rules {
			isDefined[getPackageName(module)+"."+getRuleName(rule)] = true
		}
	}
	for _, verb := range verbs {
		for _, name := range slices.Sorted(maps.Keys(pack.Commands(verb))) {
			rule := pack.Package(string(verb), name, "answer")
			if !isDefined[rule] {
				return pack.locateError(newUndefinedRuleError(pack, rule, isDefined), verb.Noun()+"s", name)
			}
		}
	}
	for _, entryPoint := range entryPoints {
		packageName, rule := pack.Package(entryPoint[0]), pack.Package(entryPoint...)
		index := slices.IndexFunc(modules, func(module *ast.Module) bool { return getPackageName(module) == packageName })
		if index >= 0 && !isDefined[rule] {
			return rego.Errorf(modules[index].Package.Location, "%w", newUndefinedRuleError(pack, rule, isDefined))
		}
	}
	return nil
}

func newUndefinedRuleError(pack *Pack, rule string, isDefined map[string]bool) error {
	nearest := message.FindNearest(rule, slices.Collect(maps.Keys(isDefined)))
	if nearest != "" {
		return fmt.Errorf("the pack %s does not define data.%s, but data.%s", pack.Name, rule, nearest)
	}
	return fmt.Errorf("the pack %s does not define data.%s", pack.Name, rule)
}

// checkUndeclaredGates rejects findings rules in a package that belongs to no gate, as they would never run.
func checkUndeclaredGates(pack *Pack, modules []*ast.Module) error {
	var declared []string
	for _, gate := range pack.Base().Gates {
		declared = append(declared, pack.Base().Packages(&gate)...)
	}
	declared = slices.DeleteFunc(declared, func(name string) bool { return !isWithin(name, pack.Package()) })
	for _, module := range modules {
		packageName := getPackageName(module)
		if !isWithin(packageName, pack.Package()) || slices.Contains(declared, packageName) {
			continue
		}
		if slices.ContainsFunc(module.Rules, isFindingsRule) {
			return rego.Errorf(module.Package.Location, "%s has findings, but %s declares no such gate%s",
				packageName, cmp.Or(pack.Extends, ManifestName), message.FormatSuggestion(packageName, declared))
		}
	}
	return nil
}
