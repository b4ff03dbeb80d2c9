package rego

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/message"
)

// addSuggestions adds the nearest valid name to each compiler error about an unknown name.
func (l *Language) addSuggestions(errs ast.Errors, modules map[string]*ast.Module) {
	for _, err := range errs {
		if err.Location == nil || modules[err.Location.File] == nil {
			continue
		}
		module := modules[err.Location.File]
		if name, ok := strings.CutPrefix(err.Message, "undefined function "); ok && ast.BuiltinMap[name] == nil {
			err.Message += formatSuggestion(name, l.listFunctionNames(module, modules))
		}
		name, isUnsafe := strings.CutSuffix(strings.TrimPrefix(err.Message, "var "), " is unsafe")
		if isUnsafe && !ast.Var(name).IsGenerated() {
			known := listNamesInScope(module, modules, err.Location)
			known = slices.DeleteFunc(known, func(other string) bool { return other == name })
			err.Message = name + " has no value here: no import, rule or assignment gives it one" + formatSuggestion(name, known)
		}
	}
}

// formatSuggestion returns the suffix of a message that proposes a similar name or a missing import, or "".
func formatSuggestion(name string, known []string) string {
	nearest := message.FindNearest(name, known)
	if nearest != "" {
		return fmt.Sprintf("; did you mean %s?", nearest)
	}
	packageName, _, isQualified := strings.Cut(name, ".")
	for _, other := range known {
		if isQualified && strings.HasPrefix(other, "data.") && strings.HasSuffix(other, "."+name) {
			return fmt.Sprintf("; add \"import %s%s\"", strings.TrimSuffix(other, name), packageName)
		}
	}
	return ""
}

func (l *Language) listFunctionNames(current *ast.Module, modules map[string]*ast.Module) (names []string) {
	for _, declared := range l.Capabilities.Builtins {
		if declared.Infix == "" && !declared.IsDeprecated() {
			names = append(names, declared.Name)
		}
	}
	for _, module := range modules {
		for _, rule := range module.Rules {
			if len(rule.Head.Args) == 0 {
				continue
			}
			names = append(names, module.Package.Path.String()+"."+rule.Head.Ref().String())
			if module.Package.Equal(current.Package) {
				names = append(names, rule.Head.Ref().String())
			}
		}
	}
	slices.Sort(names)
	return names
}

func listNamesInScope(current *ast.Module, modules map[string]*ast.Module, location *ast.Location) []string {
	names := []string{"input", "data", "true", "false", "null"}
	for _, imported := range current.Imports {
		names = append(names, imported.Name().String())
	}
	for _, module := range modules {
		for _, rule := range module.Rules {
			if module.Package.Equal(current.Package) {
				names = append(names, rule.Head.Ref()[0].String())
			}
			if module == current && containsLocation(rule.Location, location) {
				ast.WalkVars(rule, func(variable ast.Var) bool {
					names = append(names, variable.String())
					return false
				})
			}
		}
	}
	return names
}

// containsLocation reports whether inner starts within the source text of outer, which is in the same file.
func containsLocation(outer, inner *ast.Location) bool {
	return outer.Offset <= inner.Offset && inner.Offset < outer.Offset+len(outer.Text)
}

// formatErrors rewrites OPA's errors as one "file:line:column: message" each.
func formatErrors(err error) error {
	opaErrs, ok := errors.AsType[ast.Errors](err)
	if !ok {
		return err
	}
	errs := make([]error, len(opaErrs))
	for i, opaErr := range opaErrs {
		text := opaErr.Message
		if name, ok := strings.CutPrefix(text, "undefined function "); ok && ast.BuiltinMap[name] != nil {
			text = name + " is not available: a policy has no network, environment, clock or randomness"
		}
		if text == "rule name conflicts with built-in function" {
			text += `; a name with a hyphen is written findings["my-rule"]`
		}
		if _, repeatsSource := opaErr.Details.(*ast.ParserErrorDetail); opaErr.Details != nil && !repeatsSource {
			text += "\n\t" + strings.Join(opaErr.Details.Lines(), "\n\t")
		}
		errs[i] = Errorf(opaErr.Location, "%s", text)
	}
	return errors.Join(errs...)
}

// Errorf returns an error that starts with location, unless that is nil.
func Errorf(location *ast.Location, format string, args ...any) error {
	if location == nil {
		return fmt.Errorf(format, args...)
	}
	return fmt.Errorf("%s:%d:%d: %w", location.File, location.Row, location.Col, fmt.Errorf(format, args...))
}
