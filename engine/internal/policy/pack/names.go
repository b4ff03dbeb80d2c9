package pack

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/message"
	"github.com/rulegate/evaluate/engine/internal/language/rego"
)

// checkNames rejects the misspelt names in a pack's own modules, which would be undefined or fail only at run time.
func (c *Catalog) checkNames(pack *Pack, modules []*ast.Module) error {
	subjectKeys, err := c.listSubjectKeys(pack, modules)
	errs := []error{err}
	for _, module := range modules {
		if !isWithin(getPackageName(module), pack.Package()) {
			continue
		}
		errs = append(errs, c.checkImports(module), checkCommandRuleNames(pack, module, modules))
		for _, rule := range module.Rules {
			ast.WalkTerms(rule, func(term *ast.Term) bool {
				if err := c.checkTerm(pack, module, term, subjectKeys); err != nil {
					errs = append(errs, rego.Errorf(term.Location, "%w", err))
				}
				return false
			})
		}
	}
	return errors.Join(errs...)
}

// checkImports rejects an unknown package. Unlike the compiler, it can suggest one that has not been loaded.
func (c *Catalog) checkImports(module *ast.Module) error {
	for _, imported := range module.Imports {
		ref, _ := imported.Path.Value.(ast.Ref)
		if len(ref) < 2 || !ref[0].Equal(ast.DefaultRootDocument) || isWithin(formatDataPath(ref), libraryRoot) {
			continue
		}
		files, err := c.findFiles(formatDataPath(ref))
		if err != nil || len(files) > 0 {
			continue
		}
		err = message.NewUnknownNameError("package", ref.String(), c.listPackageNames())
		return rego.Errorf(imported.Location, "%w", err)
	}
	return nil
}

func (c *Catalog) listPackageNames() (names []string) {
	for _, root := range c.roots {
		entries, _ := fs.ReadDir(root.policies, ".") // it has been listed already
		for _, entry := range entries {
			index, _ := c.loadIndex(ToIdentifier(entry.Name())) // an invalid directory adds no name
			for name := range index {
				names = append(names, "data."+name)
			}
		}
	}
	return names
}

func (c *Catalog) checkTerm(pack *Pack, module *ast.Module, term *ast.Term, subjectKeys []string) error {
	switch value := term.Value.(type) {
	case ast.String:
		packName, name, isDefinition := strings.Cut(string(value), ".#")
		if isDefinition && ast.IsVarCompatibleString(name) && c.packs[packName] != nil && c.Schemas.Vet(packName) == nil {
			return c.Schemas.CheckDefined(string(value))
		}
	case ast.Ref:
		if value[0].Equal(ast.InputRootDocument) {
			return checkInputRef(pack, getPackageName(module), strings.Split(formatDataPath(value), "."), subjectKeys)
		}
	case ast.Call:
		return c.checkCall(pack, value)
	}
	return nil
}

// checkCall rejects an unknown name in the literal arguments of a call that takes a definition or gate ids.
func (c *Catalog) checkCall(pack *Pack, call ast.Call) error {
	function := call[0].String()
	takesDefinition := function == "schema.check" || strings.HasSuffix(function, "finding.of_shape")
	takesGateIDs := function == "gate.findings" || function == "gate.outcomes"
	for _, argument := range call[1:] {
		if text, ok := argument.Value.(ast.String); ok && takesDefinition && strings.Contains(string(text), "#") {
			if strings.HasPrefix(string(text), "#") {
				return fmt.Errorf("a definition is named with its pack; did you mean %q?", pack.Name+"."+string(text))
			}
			packName, _, _ := strings.Cut(string(text), ".")
			_, err := c.Pack(packName)
			return err
		}
		if ids, ok := argument.Value.(*ast.Array); ok && takesGateIDs {
			return ids.Iter(c.checkGateOrRuleID)
		}
	}
	return nil
}

func (c *Catalog) checkGateOrRuleID(term *ast.Term) error {
	id, ok := term.Value.(ast.String)
	if !ok {
		return nil
	}
	var validIDs []string
	for _, pack := range c.Packs() {
		for _, spec := range pack.Gates {
			gateID := pack.Name + "/" + spec.Name
			validIDs = append(validIDs, gateID)
			if !strings.HasPrefix(string(id), gateID+"/") {
				continue
			}
			gate, err := c.LoadGate(pack, &spec)
			if err != nil {
				return nil //nolint:nilerr // the validation of the gate's own pack reports it
			}
			for _, rule := range gate.Rules {
				validIDs = append(validIDs, rule.ID)
			}
		}
	}
	return requireKnownNames("gate or rule", []string{string(id)}, validIDs)
}
